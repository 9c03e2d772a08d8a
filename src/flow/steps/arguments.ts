/** Steps from an argument into the function that is called, or to the result of a built-in one. */
import { ts } from "../../syntax/compiler.js";
import {
  asMethodCall,
  callTaking,
  contains,
  dottedName,
  isFunction,
  unwrap,
  wrapped,
  type CallNode,
  type MethodCall,
} from "../../syntax/nodes.js";
import { isReference } from "../../syntax/scope.js";
import { sourceOf } from "../../syntax/source.js";
import { anywhereAt } from "../anywhere.js";
import { parametersOf } from "../bindings.js";
import { BUDGETS, within } from "../budget.js";
import { calleesOf, functionsIn, MAX_CALL_DEPTH, surestCalleesOf, type Callee } from "../calls.js";
import { copyOfArgument } from "../copies.js";
import { isFold, keepsArgument, passageThrough } from "../library.js";
import { defaultOfRead, keyWithDefault } from "../settings.js";
import { enter, frameOf } from "../frames.js";
import { gapsOf, type Value } from "../values.js";
import type { Path, Walk } from "../walk.js";
import { stored } from "./declarations.js";
import { emitted, handedOver, intoSetting, isStateHook } from "./handovers.js";
import { ANY_KEY, isIndex, matches, pathAfter, reordered } from "./paths.js";

export function passed(walk: Walk, argument: ts.Expression, call: CallNode): void {
  const { path } = walk.current;
  const position = call.arguments?.indexOf(argument) ?? 0;
  if (!ts.isSpreadElement(argument) || path.length === 0) return passedAt(walk, call, position, path);
  const isPlaced = /^\d+$/.test(path[0] ?? "");
  passedAt(walk, call, isPlaced ? position + Number(path[0]) : position, path.slice(1), !isPlaced);
}

/** With `orLater`, it is one of the arguments from `position` on. */
function passedAt(walk: Walk, call: CallNode, position: number, path: Path, orLater = false): void {
  const { node, frame } = walk.current;
  const method = asMethodCall(call);
  const copy = position === 0 ? copyOfArgument(call) : undefined;
  if (copy) return walk.to(copy, path);
  const result = pathInResult(call, path);
  if (result) return walk.to(call, result);
  if ((method && throughMethod(walk, method, position, path)) || handedOver(walk, call.expression, path)) return;
  if (defaultOfRead(call) === node) walk.to(call);
  if (isStateHook(call)) walk.to(call, ["0", ...path]);
  const setting = keyWithDefault(node);
  if (setting) intoSetting(walk, setting);

  if (frame.depth >= MAX_CALL_DEPTH) {
    walk.escape();
    return walk.lose([{ kind: "limit", at: call }]);
  }
  const callees = calleesFor(walk, call, path);
  const own = functionsIn(callees);
  walk.lose(gapsOf(callees).slice(0, 1));
  if (own.length === 0) walk.escape();
  if (own.length === 0 && walk.reach.wrappers && path.length === 0 && isKept(call)) walk.to(call);
  for (const callee of own) intoParameters(walk, callee, call, position, path, orLater);
}

/** The nearer to the top of its holder the value is, the more it is worth to know where it goes. */
function calleesFor({ reach, current: { frame } }: Walk, call: CallNode, path: Path): Value[] {
  if (reach.hasty)
    return within(
      { ...BUDGETS.callee, callerSearches: 0 },
      () => calleesOf(call, frame),
      () => [],
    );
  const isNear = path.length <= (reach.wrappers ? 0 : 1);
  return isNear ? surestCalleesOf(call, frame) : calleesOf(call, frame);
}

/** Whether the result of a call is given a name as it is, as what `memoize(fn)` returns would be. */
export function isKept(call: CallNode): boolean {
  const { parent } = wrapped(call);
  if (ts.isAwaitExpression(call.parent) || (asMethodCall(call)?.name ?? "") in Array.prototype) return false;
  const outer = callTaking(call);
  if (outer) return isKept(outer);
  return "initializer" in parent || ts.isExportAssignment(parent) || ts.isBinaryExpression(parent);
}

function intoParameters(
  walk: Walk,
  { fn, closure }: Callee,
  call: CallNode,
  position: number,
  path: Path,
  orLater: boolean,
): void {
  const { frame } = walk.current;
  if (frameOf(fn, frame)?.entry?.call === call) return;
  const inner = enter(fn, call, frame, closure);
  for (const [index, parameter] of parametersOf(fn).entries()) {
    if (!parameter.dotDotDotToken) {
      if (index === position || (orLater && index > position)) walk.to(parameter, path, inner);
    } else if (orLater || index <= position) {
      walk.to(parameter, [orLater ? ANY_KEY : String(position - index), ...path], inner);
    }
  }
  const byIndex = sourceOf(fn)
    .identifiers.get("arguments")
    ?.find((name) => contains(fn, name) && isReference(name));
  if (byIndex) walk.stumble(byIndex, "`arguments`");
}

/** Where the argument of a built-in function is found in its result. */
function pathInResult(call: CallNode, path: Path): Path | undefined {
  if (path.length === 0) return dottedName(call.expression) === "Object.assign" ? path : undefined;
  const passage = passageThrough(call);
  return passage && pathAfter(passage, path);
}

/** Whether the method is one of the standard library's, whose work on the argument is known. */
function throughMethod(walk: Walk, method: MethodCall, position: number, path: Path): boolean {
  const { call, receiver, name } = method;
  const [first] = call.arguments;
  if (first && dottedName(call.expression) === "Object.assign") {
    if (position > 0 && !ts.isObjectLiteralExpression(unwrap(first))) stored(walk, first, path);
    walk.to(call, path);
  } else if (name === "push" || name === "unshift") {
    stored(walk, receiver, [ANY_KEY, ...path]);
  } else if (name === "concat") {
    walk.to(call, isIndex(path[0]) ? reordered(path) : [ANY_KEY, ...path]);
  } else {
    const isNamed = dottedName(receiver).split(".")[0] !== "?";
    if (isNamed && keepsArgument(call, position)) stored(walk, receiver, [ANY_KEY, ...path]);
    if ((name === "call" || name === "apply") && position > 0) intoIndirectCall(walk, method, position, path);
    if (name === "emit" && position > 0) emitted(walk, method, position);
    if (isFold(name) && position === 1 && first) intoFold(walk, call, unwrap(first), path);
    return false;
  }
  return true;
}

/** The frame of such a call would give its parameters the wrong arguments, so they are entered without one. */
function intoIndirectCall(walk: Walk, { receiver, name }: MethodCall, position: number, path: Path): void {
  const callees = functionsIn(calleesOf({ expression: receiver as ts.LeftHandSideExpression }, walk.current.frame));
  for (const { fn } of callees) {
    for (const [index, parameter] of parametersOf(fn).entries()) {
      if (name === "call" && index === position - 1) walk.to(parameter, path, anywhereAt(fn));
      if (name === "apply" && matches(path, String(index))) walk.to(parameter, path.slice(1), anywhereAt(fn));
    }
  }
}

function intoFold(walk: Walk, call: ts.CallExpression, callback: ts.Expression, path: Path): void {
  if (isFunction(callback) && callback.parameters[0]) walk.to(callback.parameters[0], path);
  walk.to(call, path);
}
