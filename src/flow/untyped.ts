/** Expressions that the compiler takes to be `any`, whatever the analysis knows of their values. */
import { ts } from "../syntax/compiler.js";
import { dottedName, isAccess, isWrapper } from "../syntax/nodes.js";
import { declarationOf } from "../syntax/scope.js";
import { anywhereAt } from "./anywhere.js";
import { functionsCalledBy } from "./calls.js";

/** Variables may be initialised with each other. */
const MAX_NAMES = 4;

function saysAny(type: ts.TypeNode | undefined): boolean {
  return type?.kind === ts.SyntaxKind.AnyKeyword;
}

export function isAny(node: ts.Expression, names = MAX_NAMES): boolean {
  if (ts.isAssertionExpression(node)) return saysAny(node.type);
  if (isWrapper(node) || isAccess(node)) return isAny(node.expression, names);
  if (ts.isCallExpression(node)) {
    if (dottedName(node.expression) === "JSON.parse") return true;
    return (
      isAny(node.expression, names) || functionsCalledBy(node, anywhereAt(node)).some(({ fn }) => saysAny(fn.type))
    );
  }
  const name = ts.isIdentifier(node) ? declarationOf(node) : undefined;
  const declaration = ts.findAncestor(name, (it) => !ts.isBindingElement(it) && !ts.isObjectBindingPattern(it));
  if (!declaration || !(ts.isVariableDeclaration(declaration) || ts.isParameter(declaration))) return false;
  const { type, initializer } = declaration;
  return type ? saysAny(type) : initializer !== undefined && names > 0 && isAny(initializer, names - 1);
}
