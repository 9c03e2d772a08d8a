/** Steps through the read of a member, and through the methods of promises and lists. */
import { ts } from "../../syntax/compiler.js";
import {
  asMethodCall,
  callOf,
  isFunction,
  keyOf,
  unwrap,
  type AccessNode,
  type MethodCall,
} from "../../syntax/nodes.js";
import { anywhereAt } from "../anywhere.js";
import { functionsCalledBy } from "../calls.js";
import { METHOD_RESULTS, positionOfElement } from "../library.js";
import type { Path, Walk } from "../walk.js";
import { handedOver } from "./handovers.js";
import { isIndex, matches, pathAfter, reordered } from "./paths.js";

const ITERATOR_KEY = /^Symbol\.(asyncI|i)terator$/;

export function read(walk: Walk, access: AccessNode): void {
  const { path } = walk.current;
  const method = asMethodCall(callOf(access));
  if (method?.name === "then") return intoCallback(walk, method.call, path);
  const iterator =
    ts.isElementAccessExpression(access) && ITERATOR_KEY.test(access.argumentExpression.getText())
      ? callOf(access)
      : undefined;
  if (iterator) return walk.to(iterator);
  if (method && METHOD_RESULTS.get(method.name)?.from.length === 0) return walk.to(method.call);
  if (method && isIndex(path[0]) && throughList(walk, method)) return;
  if (matches(path, keyOf(access))) walk.to(access, path.slice(1));
}

/** Whether it is a method of lists and Maps. */
function throughList(walk: Walk, { call, name }: MethodCall): boolean {
  const { path } = walk.current;
  const element = path.slice(1);
  const position = positionOfElement(name);
  if (position !== undefined) intoCallback(walk, call, element, position);
  const passage = METHOD_RESULTS.get(name);
  const result = name === "flat" && isIndex(element[0]) ? reordered(element) : passage && pathAfter(passage, path);
  if (result) walk.to(call, result);
  // Any other may be a function that is stored under a computed key.
  return name in Array.prototype || name in Map.prototype || name === "next";
}

/** Into a parameter of the callback that a call takes first, written in place or named. */
export function intoCallback(
  walk: Walk,
  call: ts.CallExpression,
  path: Path,
  position = 0,
  callback = call.arguments[0],
): void {
  if (!callback || handedOver(walk, callback, path)) return;
  const written = unwrap(callback);
  const { frame } = walk.current;
  const isHere = call.getSourceFile() === walk.current.node.getSourceFile();
  if (isFunction(written)) {
    const parameter = written.parameters[position];
    return parameter && walk.to(parameter, path, isHere ? frame : anywhereAt(call));
  }
  const callees = functionsCalledBy({ expression: written as ts.LeftHandSideExpression }, frame);
  if (callees.length === 0 && !/^(Boolean|String|console\.\w+)$/.test(written.getText())) {
    walk.lose([{ kind: "escapes", at: callback, detail: written.getText().slice(0, 40) }]);
  }
  for (const { fn } of callees) if (fn.parameters[position]) walk.to(fn.parameters[position], path);
}
