/** Whether the calls of a function that belong together give a parameter different code. */
import { ts } from "../syntax/compiler.js";
import { asMethodCall, isFunction, type CallNode } from "../syntax/nodes.js";
import { declarationOf } from "../syntax/scope.js";
import { callersOf } from "./callers.js";

/** The parameter that `name` is, or is taken out of. */
export function parameterBehind(name: ts.Node): ts.ParameterDeclaration | undefined {
  const declaration = ts.isIdentifier(name) ? declarationOf(name) : undefined;
  const owner = ts.findAncestor(declaration, (it) => !ts.isBindingElement(it) && !ts.isObjectBindingPattern(it));
  return owner && ts.isParameter(owner) ? owner : undefined;
}

export function differsBetweenCalls(
  name: ts.Node,
  belongTogether: (one: CallNode, next: CallNode) => boolean,
): boolean {
  const parameter = parameterBehind(name);
  const fn = parameter?.parent;
  if (!parameter || !fn || !isFunction(fn) || ts.isConstructorDeclaration(fn)) return false;
  const given = (call: CallNode): string | undefined => call.arguments?.[fn.parameters.indexOf(parameter)]?.getText();
  const { calls } = callersOf(fn);
  return calls.some((one) => calls.some((next) => given(one) !== given(next) && belongTogether(one, next)));
}

export function isSameReceiver(one: CallNode, next: CallNode): boolean {
  return asMethodCall(one)?.receiver.getText() === asMethodCall(next)?.receiver.getText();
}
