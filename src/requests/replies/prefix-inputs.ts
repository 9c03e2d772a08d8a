/** Names in a `system` or in `tools` that stand for something else on a later turn. */
import { differsBetweenCalls, isSameReceiver, parameterBehind } from "../../flow/arguments.js";
import type { Holder } from "../../flow/flow.js";
import { ts } from "../../syntax/compiler.js";
import {
  contains,
  descendants,
  enclosingFunction,
  initialOf,
  isAccess,
  unwrap,
  isThis,
  keyOf,
  methodCalledOn,
  type CallNode,
} from "../../syntax/nodes.js";
import { declarationOf, isNamed, isReference, ownerOfThis, referencesTo, thisUses } from "../../syntax/scope.js";

const CHANGES = /^(add|set|delete|remove|clear|append|insert|update|register|enable|disable|mark|complete)([A-Z]|$)/;

/** The calls such as `name.add(…)` on the same variable or field, with its declaration. */
export function changesByMethod(name: ts.Node): { keeper: ts.Node; calls: ts.Node[] } | undefined {
  const owner = isAccess(name) && isThis(name.expression) ? ownerOfThis(name.expression) : undefined;
  const keeper = owner ?? (ts.isIdentifier(name) ? declarationOf(name) : undefined);
  if (!keeper) return undefined;
  const references = !owner && isNamed(keeper) ? referencesTo(keeper) : [];
  const uses = owner ? thisUses(owner, keyOf(name) ?? "") : references;
  const methods = uses.flatMap((use) => methodCalledOn(use) ?? []);
  return { keeper, calls: methods.filter((it) => CHANGES.test(it.name)).map(({ call }) => call) };
}

/** `isKept`: an instance or a module has the history. Otherwise it must be handed from one call to the next. */
export function differsByCaller(name: ts.Node, history: readonly Holder[], isKept: boolean): boolean {
  if (isKept) return differsBetweenCalls(name, isSameReceiver);
  const parameters = [...(parameterBehind(name)?.parent.parameters ?? [])];
  const positions = parameters.flatMap((it, index) => (history.some(({ node }) => node === it) ? index : []));
  const goesOn = (one: CallNode, next: CallNode): boolean => positions.some((index) => handsOn(one, next, index));
  return positions.length > 0 && differsBetweenCalls(name, goesOn);
}

/** `next` is given the variable that `one` was given, or the one that has its result. */
function handsOn(one: CallNode, next: CallNode, position: number): boolean {
  const variableIn = ({ arguments: given }: CallNode): ts.Node | undefined => {
    const list = given?.[position];
    const source = list && ts.isArrayLiteralExpression(list) ? list.elements.find(ts.isSpreadElement) : list;
    const [name] = source ? descendants(source, ts.isIdentifier).filter(isReference) : [];
    return name && declarationOf(name);
  };
  const variable = variableIn(next);
  if (!variable || enclosingFunction(one) !== enclosingFunction(next)) return false;
  return variable === variableIn(one) || contains(ts.findAncestor(variable, ts.isVariableDeclaration) ?? variable, one);
}

export function changesInRecursion(node: ts.Node, recursions: readonly CallNode[]): boolean {
  const parameter = ts.isIdentifier(node) ? declarationOf(node) : undefined;
  if (!parameter || !ts.isParameter(parameter)) return false;
  const position = parameter.parent.parameters.indexOf(parameter);
  const own = recursions.filter((call) => enclosingFunction(call) === parameter.parent);
  return own.some((call) => call.arguments?.[position]?.getText() !== node.getText());
}

/** The keys by which a variable's value is picked from a table, which the value itself does not show. */
export function keysBehind(name: ts.Node): ts.Node[] {
  const declaration = ts.isIdentifier(name) ? declarationOf(name) : undefined;
  const variable = ts.findAncestor(declaration, (it) => !ts.isBindingElement(it) && !ts.isObjectBindingPattern(it));
  const keys: ts.Node[] = [];
  for (
    let value = isAccess(name) ? name : initialOf(variable);
    value && isAccess(value);
    value = unwrap(value.expression)
  )
    if (ts.isElementAccessExpression(value)) keys.push(value.argumentExpression);
  return keys;
}
