/** The types that the compiler holds a value to, which an edit must satisfy or widen. */
import { ts } from "../syntax/compiler.js";
import {
  asMethodCall,
  callTaking,
  dottedName,
  enclosingFunction,
  isCall,
  isReturnValue,
  isThis,
  keyOf,
  operatorOf,
  unwrap,
  type CallNode,
} from "../syntax/nodes.js";
import { classMember, declarationOf, ownerOfThis } from "../syntax/scope.js";
import { sourceOf } from "../syntax/source.js";
import { FOREIGN, Type, typeAt, UNTYPED } from "../syntax/types.js";
import { anywhereAt } from "./anywhere.js";
import { parametersOf } from "./bindings.js";
import { functionsCalledBy } from "./calls.js";
import { copiedBy } from "./copies.js";
import type { Flow } from "./flow.js";

function typeOfAnnotated(node: ts.Node | undefined): Type | undefined {
  const type = (node as Partial<ts.VariableDeclaration> | undefined)?.type;
  return type && typeAt(type);
}

/** The declared type of a variable, or of a chain of members on one. */
export function declaredType(expression: ts.Expression): Type | undefined {
  if (ts.isAssertionExpression(expression)) return typeAt(expression.type);
  if (ts.isParenthesizedExpression(expression)) return declaredType(expression.expression);
  const node = unwrap(expression);
  if (ts.isPropertyAccessExpression(node)) {
    const owner = isThis(node.expression) && ownerOfThis(node);
    if (owner && ts.isClassLike(owner)) return typeOfAnnotated(classMember(owner, node.name.text));
    return declaredType(node.expression)?.member(node.name.text);
  }
  const declaration = ts.isIdentifier(node) ? declarationOf(node) : undefined;
  if (!declaration || !ts.isBindingElement(declaration)) return typeOfAnnotated(declaration);
  const whole = declaration.parent.parent;
  const type = typeOfAnnotated(whole) ?? (whole.initializer && declaredType(whole.initializer));
  const member = type?.member(keyOf(declaration) ?? "");
  return member && declaration.initializer ? new Type([], member.shapes) : member;
}

/** The contextual type of an expression. Without one, its string literals widen to `string`. */
export function expectedType(node: ts.Node): Type | undefined {
  const { parent } = node;
  if (ts.isAssertionExpression(parent) || ts.isSatisfiesExpression(parent)) {
    return ts.isConstTypeReference(parent.type) ? expectedType(parent) : typeAt(parent.type);
  }
  if (ts.isPropertyAssignment(parent) || ts.isShorthandPropertyAssignment(parent)) {
    return expectedType(parent.parent)?.member(keyOf(parent) ?? "");
  }
  if (ts.isArrayLiteralExpression(parent)) return expectedType(parent)?.element();
  if (ts.isSpreadAssignment(parent) || ts.isSpreadElement(parent)) return expectedType(parent.parent);
  if (isCall(parent) && parent.expression !== node) return typeOfArgument(node as ts.Expression, parent);
  if (isReturnValue(node)) {
    const fn = enclosingFunction(node);
    const map = asMethodCall(fn && callTaking(fn));
    return typeOfAnnotated(fn) ?? (map?.name === "map" ? expectedType(map.call)?.element() : undefined);
  }
  if (ts.isBinaryExpression(parent) && /^(\?\?|\|\|)?=$/.test(operatorOf(parent) ?? "")) {
    return parent.right === node ? declaredType(parent.left) : undefined;
  }
  const passesOn =
    ts.isParenthesizedExpression(parent) ||
    ts.isAwaitExpression(parent) ||
    ts.isConditionalExpression(parent) ||
    /^(\?\?|\|\||&&)$/.test(operatorOf(parent) ?? "");
  if (passesOn) return expectedType(parent);
  return (parent as Partial<ts.VariableDeclaration>).initializer === node ? typeOfAnnotated(parent) : undefined;
}

function typeOfArgument(argument: ts.Expression, call: CallNode): Type | undefined {
  const name = dottedName(call.expression);
  const method = asMethodCall(call);
  if (name === "JSON.stringify") return UNTYPED;
  if (copiedBy(call) || name === "Object.assign") return undefined;
  if (method?.name === "push") return declaredType(method.receiver)?.element();
  const position = call.arguments?.indexOf(argument) ?? 0;
  const signature = declaredType(call.expression)?.shapes.find((shape) => shape.kind === "opaque")?.node;
  if (signature && ts.isFunctionTypeNode(signature)) return typeOfAnnotated(signature.parameters[position]);
  const anywhere = anywhereAt(call);
  const [callee] = functionsCalledBy(call, anywhere);
  if (callee) return typeOfAnnotated(parametersOf(callee.fn)[position]);
  return FOREIGN;
}

/** Every annotation that a value meets on its way, as far as it describes that value. */
export function typesAlong({ holders, carriers }: Flow): Type[] {
  const types = [...holders, ...carriers].flatMap(({ node, path }) => {
    const type = sourceOf(node).typed && (ts.isExpression(node) ? expectedType(node) : undefined);
    return type ? [type.at(path)] : [];
  });
  return [...new Map(types.map((type) => [type.nodes[0] ?? type, type])).values()];
}
