/** The changes that functions make to an object that they are handed, or that they get back from another. */
import { remember, rememberRecursive } from "../model/remember.js";
import type { Gap } from "../syntax/answer.js";
import { ts } from "../syntax/compiler.js";
import { asMethodCall, contains, dottedName, enclosingFunction, type CallNode } from "../syntax/nodes.js";
import { anywhereFrom } from "./anywhere.js";
import { parametersOf } from "./bindings.js";
import { afresh, BUDGETS, overCallers } from "./budget.js";
import { callersOf } from "./callers.js";
import { functionsCalledBy, functionsIn, MAX_CALL_DEPTH, surestCalleesOf, type Callee } from "./calls.js";
import { changesAt, changesThrough } from "./changes.js";
import { evaluate } from "./evaluate.js";
import { listensFor } from "./steps/handovers.js";
import { enter, type Frame } from "./frames.js";
import { gapsOf, lostAt, type Change, type Mutation, type Value } from "./values.js";

/** A change that has no reader yet. Its path starts at the object that was handed over. */
export interface Made extends Required<Pick<Mutation, "frame" | "via" | "maybe">> {
  change: Change;
}

const madeByFrame = new WeakMap<Frame, Map<Change, Made[]>>();

export function madeByCall({ change, frame }: Made): Made[] {
  const known = remember(madeByFrame, frame, () => new Map<Change, Made[]>());
  return rememberRecursive(known, change, [], () => {
    const call = change.node as CallNode;
    if (change.position !== undefined) return madeByCallback(change, change.position, frame);
    const callees = frame.depth < 2 * MAX_CALL_DEPTH ? surestCalleesOf(call, frame) : [lostAt(call, frame, "limit")];
    const made = [
      ...functionsIn(callees).flatMap((callee) => madeByCallee(callee, change, frame, callees.length > 1)),
      ...madeByPackage(callees, change, frame),
      ...madeByListeners(change, frame),
    ];
    const [cause] = gapsOf(callees);
    if (!cause) return made;
    const lost: Change = { kind: "lost", node: call, path: [], values: [], gap: asEscape(cause, call) };
    return [...made, { change: lost, frame, via: [], maybe: false }];
  });
}

/** Functions of packages such as lodash that write to their first argument. */
const MERGES = /^(?:deep|object)?(?:merge|assign|extend|defaults)(?:In|With|Deep)*$/i;

/** The name that a package gives the function, however it is imported; else the name that it is called by. */
function utilityName(callees: readonly Value[], call: CallNode): string | undefined {
  const written = dottedName(call.expression);
  const external = callees.find((it) => it.kind === "external");
  if (!external) return functionsIn(callees).length === 0 ? /^(?:_|lodash)\.(\w+)$/.exec(written)?.[1] : undefined;
  const names = external.path.filter((it) => it !== "default");
  // `deepmerge` and its like give a new object, so a call whose result is kept is lodash's or changes nothing.
  const writes = external.module.startsWith("lodash") || ts.isExpressionStatement(call.parent);
  return writes && names.length <= 1 ? (names[0] ?? written) : undefined;
}

function madeByPackage(callees: readonly Value[], { node, values, inside = [] }: Change, frame: Frame): Made[] {
  const call = node as CallNode;
  const [first, ...others] = call.arguments ?? [];
  const name = first === values[0] && inside.length === 0 ? (utilityName(callees, call) ?? "") : "";
  if (name === "set")
    return [
      { change: { kind: "set", node, path: [undefined], values: [], name: others[0] }, frame, via: [], maybe: false },
    ];
  if (!MERGES.test(name)) return [];
  return [{ change: { kind: "merge", node, path: [], values: others }, frame, via: [], maybe: /defaults/i.test(name) }];
}

/** `emit` runs its listeners at once, on the very object. */
function madeByListeners(change: Change, frame: Frame): Made[] {
  const { node, values } = change;
  const method = asMethodCall(node);
  if (method?.name !== "emit") return [];
  const position = method.call.arguments.indexOf(values[0] as ts.Expression) - 1;
  const listeners = listensFor(method.call).flatMap(({ arguments: [, listener] }) =>
    listener ? functionsIn(evaluate(listener, anywhereFrom(frame, listener))) : [],
  );
  return madeThrough(listeners, position, change, frame);
}

function madeByCallback(change: Change, position: number, frame: Frame): Made[] {
  const expression = change.values[0] as ts.LeftHandSideExpression;
  return madeThrough(functionsCalledBy({ expression }, frame), position, change, frame);
}

/** What functions that the standard library calls do to one of their parameters. */
function madeThrough(
  callees: readonly Callee[],
  position: number,
  { node, inside = [] }: Change,
  frame: Frame,
): Made[] {
  return callees.flatMap(({ fn }) => {
    const parameter = parametersOf(fn)[position];
    const changes = parameter ? changesThrough(parameter, inside).filter(({ kind }) => kind !== "returned") : [];
    return changes.map((change) => ({ change, frame: anywhereFrom(frame, fn), via: [{ node, frame }], maybe: true }));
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
  const search = (): Change[] =>
    overCallers(
      () => callersOf(fn),
      ({ calls }) => changesAt(calls, change.inside).filter(({ kind }) => kind !== "returned" && kind !== "passed"),
    ) ?? [];
  // The answer serves everyone, so it must not depend on whether this question may still go to callers.
  const changes = rememberRecursive(changesToResults, change, [], () =>
    afresh(BUDGETS.helper, search, () => [
      { kind: "lost", node: change.node, path: [], values: [], gap: { kind: "limit", at: fn } },
    ]),
  );
  const anywhere = anywhereFrom(frame, fn);
  return changes.map((it) => ({ change: it, frame: anywhere, via: [], maybe: true }));
}
