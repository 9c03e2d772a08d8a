/** Whether an expression can be written again somewhere else and mean the same. */
import { ts } from "../syntax/compiler.js";
import {
  asMethodCall,
  contains,
  descendants,
  dottedName,
  enclosingFunction,
  isAssignment,
  isFunction,
  isIncrement,
} from "../syntax/nodes.js";
import { declarationOf, isReference, lookUp, ownerOfThis } from "../syntax/scope.js";
import { writesTo } from "./variables.js";

const READS = /^(includes|startsWith|endsWith|match|test|trim)$/;

function isHarmless(call: ts.CallExpression): boolean {
  return READS.test(asMethodCall(call)?.name ?? "") || dottedName(call.expression) === "Array.isArray";
}

function hasEffect(node: ts.Node): node is ts.Node {
  if (ts.isCallExpression(node)) return !isHarmless(node);
  return (
    isIncrement(node) ||
    isAssignment(node) ||
    ts.isNewExpression(node) ||
    ts.isAwaitExpression(node) ||
    isFunction(node)
  );
}

export function isPure(expression: ts.Node): boolean {
  return descendants(expression, hasEffect).length === 0;
}

export function isPortable(expression: ts.Node, place: ts.Node): boolean {
  if (expression.getSourceFile() !== place.getSourceFile() || !isPure(expression)) return false;
  const text = expression.getText();
  if (text.includes("\n") || (/\bthis\b/.test(text) && ownerOfThis(expression) !== ownerOfThis(place))) return false;
  const [from, to] = [Math.min(expression.end, place.pos), Math.max(expression.pos, place.pos)];
  const changesBetween = (write: ts.Node): boolean => write.pos >= from && write.end <= to;
  return descendants(expression, ts.isIdentifier)
    .filter(isReference)
    .every((name) => {
      const declaration = declarationOf(name);
      if (declaration !== lookUp(name.text, place) && !ts.isTypeReferenceNode(name.parent)) return false;
      if (!declaration) return true;
      const runsLater = enclosingFunction(place) !== enclosingFunction(declaration);
      const isReady = runsLater || (declaration.end <= place.end && !contains(declaration, place));
      return isReady && !writesTo(declaration).some(changesBetween);
    });
}
