/** The changes that functions make to an object that they are handed, or that they get back from another. */
import { remember, rememberRecursive } from "../model/remember.js";
import type { Gap } from "../syntax/answer.js";
import type { ts } from "../syntax/compiler.js";
import { contains, dottedName, enclosingFunction, type CallNode } from "../syntax/nodes.js";
import { anywhereFrom } from "./anywhere.js";
import { parametersOf } from "./bindings.js";
import { overCallers } from "./budget.js";
import { callersOf, type Callers } from "./callers.js";
import { functionsIn, MAX_CALL_DEPTH, surestCalleesOf, type Callee } from "./calls.js";
import { changesAt, changesThrough } from "./changes.js";
import { enter, gapsOf, lostAt, type Change, type Frame, type Mutation } from "./values.js";

/** A change that has no reader yet. Its path starts at the object that was handed over. */
export interface Made extends Required<Pick<Mutation, "frame" | "via" | "maybe">> {
  change: Change;
}

const madeByFrame = new WeakMap<Frame, Map<Change, Made[]>>();

export function madeByCall({ change, frame }: Made): Made[] {
  const known = remember(madeByFrame, frame, () => new Map<Change, Made[]>());
  return rememberRecursive(known, change, [], () => {
    const call = change.node as CallNode;
    const callees = frame.depth < 2 * MAX_CALL_DEPTH ? surestCalleesOf(call, frame) : [lostAt(call, frame, "limit")];
    const made = functionsIn(callees).flatMap((callee) => madeByCallee(callee, change, frame, callees.length > 1));
    const [cause] = gapsOf(callees);
    if (!cause) return made;
    const lost: Change = { kind: "lost", node: call, path: [], values: [], gap: asEscape(cause, call) };
    return [...made, { change: lost, frame, via: [], maybe: false }];
  });
}

function asEscape(cause: Gap, call: CallNode): Gap {
  return cause.kind === "limit" ? { kind: "escapes", at: call, detail: dottedName(call.expression) } : cause;
}

function madeByCallee({ fn, closure }: Callee, passed: Change, frame: Frame, maybe: boolean): Made[] {
  const { node, values, inside = [] } = passed;
  const call = node as CallNode;
  const position = call.arguments?.indexOf(values[0] as ts.Expression) ?? 0;
  const parameters = parametersOf(fn);
  const rest = parameters.slice(0, position + 1).find((it) => it.dotDotDotToken);
  const parameter = rest ?? parameters[position];
  // A second turn of a recursion makes the changes of the first.
  if (!parameter || isOnChain(call, frame)) return [];
  return changesThrough(parameter, rest ? [undefined, ...inside] : inside).flatMap((change): Made[] => {
    if (change.kind !== "returned")
      return [{ change, frame: enter(fn, call, frame, closure), via: [{ node, frame }], maybe }];
    const onResult = enclosingFunction(change.node) === fn ? changesAt([call], change.inside) : [];
    return onResult.map((it) => ({ change: { ...it, path: [...change.path, ...it.path] }, frame, via: [], maybe }));
  });
}

function isOnChain(call: CallNode, { entry }: Frame): boolean {
  return entry !== undefined && (entry.call === call || isOnChain(call, entry.caller));
}

const changesToResults = new WeakMap<Change, Change[]>();

/** What the callers of a getter do to what it returns. A function's own variable reaches its reader by the return. */
export function madeByCallers({ change, frame }: Made, keeper: ts.Node): Made[] {
  const fn = enclosingFunction(change.node);
  if (!fn || contains(fn, keeper)) return [];
  const direct = ({ calls }: Callers): Change[] =>
    remember(changesToResults, change, () =>
      changesAt(calls, change.inside).filter(({ kind }) => kind !== "returned" && kind !== "passed"),
    );
  const anywhere = anywhereFrom(frame, fn);
  return (overCallers(() => callersOf(fn), direct) ?? []).map((it) => ({
    change: it,
    frame: anywhere,
    via: [],
    maybe: true,
  }));
}
