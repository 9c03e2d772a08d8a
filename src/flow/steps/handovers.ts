/** Values that a library takes in one place and hands out in another. */
import { ts } from "../../syntax/compiler.js";
import {
  asMethodCall,
  callTaking,
  dottedName,
  isAccess,
  isFunction,
  stringOf,
  unwrap,
  type CallNode,
  type MethodCall,
} from "../../syntax/nodes.js";
import { declarationOf } from "../../syntax/scope.js";
import { sourceOf } from "../../syntax/source.js";
import { anywhereIn } from "../anywhere.js";
import { evaluate } from "../evaluate.js";
import type { Path, Walk } from "../walk.js";
import { intoCallback } from "./members.js";

const LISTENS = /^(on|once|addListener|prependListener)$/;

/** Whether `callee` is the `resolve` of a new promise or the setter of a React state, which then gets the value. */
export function handedOver(walk: Walk, callee: ts.Expression, path: Path): boolean {
  const declaration = declarationNamedBy(callee);
  const executor = declaration && ts.isParameter(declaration) ? declaration.parent : undefined;
  const promise =
    executor && isFunction(executor) && executor.parameters[0] === declaration ? callTaking(executor) : undefined;
  const receiver = promise && dottedName(promise.expression) === "Promise" ? promise : stateSetBy(callee);
  if (receiver) walk.to(receiver, path);
  return receiver !== undefined;
}

/** Whether `call` sets a React state to what its callback returns. */
export function intoState(walk: Walk, call: CallNode, path: Path): boolean {
  const state = stateSetBy(call.expression);
  if (state) walk.to(state, path);
  return state !== undefined;
}

function declarationNamedBy(expression: ts.Expression): ts.Node | undefined {
  const name = unwrap(expression);
  return ts.isIdentifier(name) ? declarationOf(name) : undefined;
}

export function isStateHook(call: ts.Node | undefined): boolean {
  return call !== undefined && ts.isCallExpression(call) && /^(React\.)?useState$/.test(dottedName(call.expression));
}

/** The `value` in `const [value, setter] = useState()`. */
function stateSetBy(setter: ts.Expression): ts.Node | undefined {
  const declaration = declarationNamedBy(setter);
  const pattern = declaration?.parent;
  if (!pattern || !ts.isArrayBindingPattern(pattern) || pattern.elements[1] !== declaration) return undefined;
  const [state] = pattern.elements;
  return isStateHook(pattern.parent.initializer) && state && ts.isBindingElement(state) ? state : undefined;
}

export function isListening(call: CallNode): boolean {
  return LISTENS.test(asMethodCall(call)?.name ?? "");
}

/** The calls that listen for the event of `emit("name", …)`. Emitters are not told apart. */
export function listensFor(emit: ts.CallExpression): ts.CallExpression[] {
  const event = stringOf(emit.arguments[0]);
  if (event === undefined) return [];
  const { project } = sourceOf(emit);
  const quoted = new RegExp(String.raw`\.(on|once|\w+Listener)\(\s*["'\`]${event.replace(/\W/g, ".")}["'\`]`);
  return project
    .programAt(project.search.filesMatching(quoted, event))
    .flatMap(({ calls }) => calls.filter(ts.isCallExpression))
    .filter((call) => isListening(call) && stringOf(call.arguments[0]) === event);
}

export function emitted(walk: Walk, { call }: MethodCall, position: number): void {
  for (const listen of listensFor(call))
    intoCallback(walk, listen, walk.current.path, position - 1, listen.arguments[1]);
}

/** A schema's default arrives wherever the parsed setting is read. */
export function intoSetting(walk: Walk, key: string): void {
  const { node } = walk.current;
  const { project } = sourceOf(node);
  const anywhere = anywhereIn(project);
  const sources = project.sourcesAt(project.search.filesWith(`.${key}`));
  for (const { parent } of sources.flatMap(({ identifiers }) => identifiers.get(key) ?? [])) {
    if (isAccess(parent) && evaluate(parent, anywhere).some((value) => value.node === node))
      walk.to(parent, [], anywhere);
  }
}
