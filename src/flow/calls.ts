/** What calls return. */
import { gather } from "../model/gather.js";
import { remember } from "../model/remember.js";
import { ts } from "../syntax/compiler.js";
import { loadedBy, moduleAt } from "../syntax/modules.js";
import {
  asMethodCall,
  dottedName,
  isFunction,
  returnedExpressions,
  type CallNode,
  type FunctionNode,
  type MethodCall,
} from "../syntax/nodes.js";
import { valuesIn } from "./arrays.js";
import { once, valuesOfTarget } from "./bindings.js";
import { afresh, BUDGETS, cached, canGoOn, isAskingForCallee, within } from "./budget.js";
import { foldOf, foundIn, takenFrom, valuesInMaps } from "./collections.js";
import { branch, testsToReach, UNDECIDED } from "./conditions.js";
import { copiedBy } from "./copies.js";
import { evaluate, isString, typedAs } from "./evaluate.js";
import { emptyExitsOf } from "./exits.js";
import { ELEMENT, passageThrough } from "./library.js";
import { defaultOfRead } from "./settings.js";
import { constructorFor } from "./subclasses.js";
import { enter, frameOf, Frame } from "./frames.js";
import { isNullish, isOpaque, lostAt, gapsOf, under, undefinedAt, unknownAt, valueAt, type Value } from "./values.js";

export const MAX_CALL_DEPTH = 12;
const MAKES_TEXT = /^(JSON\.stringify|String|(\w+\.)*readFileSync)$|\.(join|toString|replace|replaceAll|substring)$/;
const MAKES_LIST = /^(Object\.(keys|values|entries)|Array\.from)$/;
const DERIVES_ARRAY = new Set(["map", "flatMap", "filter", "slice", "concat"]);

/** No project has these of its own, and finding out what they are called on is costly. */
const STANDARD_METHODS = new Set(
  `toLowerCase toUpperCase toLocaleLowerCase trimStart trimEnd startsWith endsWith includes indexOf lastIndexOf charAt
  substr padStart padEnd localeCompare toFixed toISOString hasOwnProperty`.split(/\s+/),
);

export interface Callee {
  fn: FunctionNode;
  closure: Frame;
}

export function calleesOf({ expression }: Pick<CallNode, "expression">, frame: Frame): Value[] {
  if (ts.isPropertyAccessExpression(expression) && STANDARD_METHODS.has(expression.name.text))
    return [unknownAt(expression, frame)];
  const unknown = (): Value[] => [lostAt(expression, frame, "limit")];
  return cached(
    frame.callables,
    expression,
    () => within(BUDGETS.callee, () => evaluate(expression, frame), unknown),
    [],
  );
}

/** As `calleesOf`, but with a second and longer try before the answer is left with a gap. */
export function surestCalleesOf(call: CallNode, frame: Frame): Value[] {
  const callees = calleesOf(call, frame);
  if (!gapsOf(callees).some(({ kind }) => kind === "limit") || isAskingForCallee()) return callees;
  return remember(frame.surestCallables, call, () =>
    afresh(
      BUDGETS.helper,
      () => evaluate(call.expression, frame),
      () => callees,
    ),
  );
}

/** The project's own functions and constructors that a call may run. */
export function functionsCalledBy(call: Pick<CallNode, "expression">, frame: Frame): Callee[] {
  return functionsIn(calleesOf(call, frame));
}

export function functionsIn(callees: readonly Value[]): Callee[] {
  return callees.flatMap(({ kind, node, frame: closure }) => {
    const fn = kind === "class" ? constructorFor(node as ts.ClassLikeDeclaration) : kind === "function" && node;
    return fn && isFunction(fn) ? [{ fn, closure }] : [];
  });
}

export function resultsOf(call: CallNode, frame: Frame): Value[] {
  return once(
    call,
    frame,
    () => builtInResult(call, frame) ?? gather(calleesOf(call, frame), (callee) => resultOf(callee, call, frame)),
  );
}

function resultOf(callee: Value, call: CallNode, frame: Frame): Value[] {
  const fallback = isOpaque(callee) && defaultOfRead(call);
  if (fallback) return [unknownAt(call, frame), ...evaluate(fallback, frame)];
  if (callee.kind === "external")
    return [
      valueAt(call, frame, {
        kind: "external",
        module: callee.module,
        version: callee.version,
        path: [...callee.path, "()"],
      }),
    ];
  if (callee.kind === "class") return [valueAt(callee.node, callee.frame, { kind: "instance" })];
  if (isNullish(callee)) return [];
  const fn = callee.node;
  if (callee.kind !== "function" || !isFunction(fn))
    return [valueAt(call, frame, { kind: "unknown", gap: gapsOf([callee])[0] })];
  if (fn.asteriskToken) return [lostAt(call, frame, "syntax", "a generator")];
  if (frame.depth >= MAX_CALL_DEPTH || !canGoOn()) return [lostAt(call, frame, "limit")];
  const recurses = frameOf(fn, frame)?.entry?.call === call;
  return recurses ? [] : returnValues(fn, enter(fn, call, frame, callee.frame));
}

export function returnValues(fn: FunctionNode, frame: Frame): Value[] {
  const returned = returnedExpressions(fn);
  const values = gather(returned, (it) => branch(testsToReach(it), frame, () => evaluate(it, frame)));
  const nothing = emptyExitsOf(fn).flatMap((exit) => branch(testsToReach(exit), frame, () => [undefinedAt(fn, frame)]));
  return typedAs([...values, ...nothing], fn.type);
}

/** What the callback of a call such as `map` or `some` returns for one element. */
export function callbackResult(call: ts.CallExpression, frame: Frame, ...given: Value[][]): Value[] {
  const [callback = call] = call.arguments;
  return evaluate(callback, frame).flatMap(({ kind, node: fn, frame: closure }) => {
    if (kind !== "function" || !isFunction(fn)) return [unknownAt(callback, frame)];
    if (frame.depth >= MAX_CALL_DEPTH) return [lostAt(call, frame, "limit")];
    const entry = { fn, call, caller: frame, closure, given };
    return returnValues(fn, new Frame(frame.root, frame.depth + 1, entry));
  });
}

/** What a callback, written in place or named, returns. Its parameters come from the call that it is given to. */
export function callbackValues(callback: ts.Expression, frame: Frame): Value[] {
  return evaluate(callback, frame).flatMap((it) =>
    it.kind === "function" && isFunction(it.node) ? returnValues(it.node, it.frame) : [unknownAt(callback, frame)],
  );
}

/** What the handler of a rejection gives in place of the result. */
function fallbacksOf(handler: ts.Expression | undefined, frame: Frame): Value[] {
  const values = handler ? callbackValues(handler, frame) : [];
  return under([{ ...UNDECIDED, frame, settled: false }], values);
}

function builtInResult(call: CallNode, frame: Frame): Value[] | undefined {
  const specifier = loadedBy(call);
  if (specifier) return valuesOfTarget(moduleAt(specifier), call, frame);
  const name = dottedName(call.expression);
  const [first] = call.arguments ?? [];
  const copied = copiedBy(call);
  if (copied) return evaluate(copied, frame);
  if (first && passageThrough(call) === ELEMENT) return evaluate(first, frame).flatMap(valuesIn);
  if (name === "Object.assign") return [valueAt(call, frame, { kind: "object" })];
  if (MAKES_LIST.test(name)) return [valueAt(call, frame, { kind: "array" })];
  if (MAKES_TEXT.test(name)) return [valueAt(call, frame, { kind: "text" })];
  const method = asMethodCall(call);
  return method && methodResult(method, frame);
}

function methodResult({ call, receiver, name }: MethodCall, frame: Frame): Value[] | undefined {
  const [first] = call.arguments;
  // Bound arguments shift the others to parameters that no frame would give them.
  if (name === "bind" && call.arguments.length > 1) return [lostAt(call, frame, "syntax", "`.bind()`")];
  if (name === "bind" || name === "finally") return evaluate(receiver, frame);
  if (name === "catch") return [...evaluate(receiver, frame), ...fallbacksOf(first, frame)];
  if (name === "trim")
    return evaluate(receiver, frame).map((it) =>
      it.kind === "literal" && String(it.value).trim() === it.value ? it : valueAt(call, frame, { kind: "text" }),
    );
  if (name === "then" && first) return [...callbackValues(first, frame), ...fallbacksOf(call.arguments[1], frame)];
  if (name === "reduce" && first) return foldOf(evaluate(receiver, frame), call, frame);
  if (name === "get" && first) return valuesInMaps(evaluate(receiver, frame), first, frame);
  if (name === "find" && first) return foundIn(evaluate(receiver, frame), call, frame);
  if (name === "shift" || name === "pop") return takenFrom(evaluate(receiver, frame), call, frame);
  if (!DERIVES_ARRAY.has(name)) return undefined;
  const isText = name !== "map" && evaluate(receiver, frame).some(isString);
  return [valueAt(call, frame, { kind: isText ? "text" : "array" })];
}
