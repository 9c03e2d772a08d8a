/** The changes that functions make to an object that they are handed, or that they get back from another. */
import { remember } from "../model/remember.js";
import type { Gap } from "../syntax/answer.js";
import type { ts } from "../syntax/compiler.js";
import { contains, dottedName, enclosingFunction, type CallNode } from "../syntax/nodes.js";
import { anywhereFrom } from "./anywhere.js";
import { parametersOf } from "./bindings.js";
import { overCallers } from "./budget.js";
import { callersOf } from "./callers.js";
import { functionsIn, MAX_CALL_DEPTH, surestCalleesOf, type Callee } from "./calls.js";
import { changesAt, changesThrough } from "./changes.js";
import { enter, gapsOf, lostAt, type Frame, type Mutation } from "./values.js";

/** A mutation that has no reader yet. Its path starts at the object that was handed over. */
export type Made = Omit<Mutation, "use" | "keeper">;

const madeByFrame = new WeakMap<Frame, Map<ts.Node, Map<string, Made[]>>>();

export function madeByCall(passed: Made): Made[] {
  const { node, frame, values, inside = [] } = passed;
  const byArgument = remember(madeByFrame, frame, () => new Map<ts.Node, Map<string, Made[]>>());
  const byKeys = remember(byArgument, values[0] ?? node, () => new Map<string, Made[]>());
  return remember(byKeys, inside.join("\0"), () => {
    byKeys.set(inside.join("\0"), []);
    const call = node as CallNode;
    const callees = frame.depth < 2 * MAX_CALL_DEPTH ? surestCalleesOf(call, frame) : [lostAt(call, frame, "limit")];
    const made = functionsIn(callees).flatMap((callee) => madeByCallee(callee, passed));
    const lost = gapsOf(callees)
      .slice(0, 1)
      .map((cause): Made => ({ kind: "lost", node, path: [], values: [], frame, via: [], gap: asEscape(cause, call) }));
    return [...(callees.length > 1 ? made.map((it) => ({ ...it, maybe: true })) : made), ...lost];
  });
}

function asEscape(cause: Gap, call: CallNode): Gap {
  return cause.kind === "limit" ? { kind: "escapes", at: call, detail: dottedName(call.expression) } : cause;
}

function madeByCallee({ fn, closure }: Callee, { node, frame, values: [argument], inside = [] }: Made): Made[] {
  const call = node as CallNode;
  const position = call.arguments?.indexOf(argument as ts.Expression) ?? 0;
  const parameters = parametersOf(fn);
  const rest = parameters.slice(0, position + 1).find((it) => it.dotDotDotToken);
  const parameter = rest ?? parameters[position];
  // A second turn of a recursion makes the changes of the first.
  if (!parameter || isOnChain(call, frame)) return [];
  const inner = enter(fn, call, frame, closure);
  return changesThrough(parameter, rest ? [undefined, ...inside] : inside).flatMap((change): Made[] => {
    if (change.kind !== "returned") return [{ ...change, frame: inner, via: [{ node, frame }] }];
    if (enclosingFunction(change.node) !== fn) return [];
    return changesAt([call], change.inside).map((it) => ({
      ...it,
      path: [...change.path, ...it.path],
      frame,
      via: [],
    }));
  });
}

function isOnChain(call: CallNode, { entry }: Frame): boolean {
  return entry !== undefined && (entry.call === call || isOnChain(call, entry.caller));
}

/** What the callers of a getter do to what it returns. A function's own variable reaches its reader by the return. */
export function madeByCallers({ node, frame, inside }: Made, keeper: ts.Node): Made[] {
  const fn = enclosingFunction(node);
  if (!fn || contains(fn, keeper)) return [];
  const changes =
    overCallers(
      () => callersOf(fn),
      ({ calls }) => changesAt(calls, inside),
    ) ?? [];
  const anywhere = anywhereFrom(frame, node);
  return changes
    .filter(({ kind }) => kind !== "returned" && kind !== "passed")
    .map((it) => ({ ...it, frame: anywhere, via: [], maybe: true }));
}
