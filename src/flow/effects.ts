/** Whether working out a value changes something that outlasts it. */
import { ts } from "../syntax/compiler.js";
import {
  asMethodCall,
  contains,
  descendants,
  dottedName,
  isAccess,
  isAssignment,
  isCall,
  isIncrement,
  unwrap,
} from "../syntax/nodes.js";
import { declarationOf } from "../syntax/scope.js";
import { anywhereAt } from "./anywhere.js";
import { functionsCalledBy } from "./calls.js";

/** A value that takes more functions than this is not known to have no effect. */
const MAX_FUNCTIONS = 100;
const CHANGES_LIST = /^(push|unshift|pop|shift|splice)$/;

/** What the node assigns to, counts or changes. */
function targetOf(node: ts.Node): ts.Expression | undefined {
  if (isAssignment(node)) return node.left;
  if (isIncrement(node)) return (node as ts.PostfixUnaryExpression).operand;
  const method = asMethodCall(node);
  return method && CHANGES_LIST.test(method.name) ? method.receiver : undefined;
}

/** What a call or a literal gives is taken to be new. */
function isOutside(place: ts.Expression, code: ts.Node): boolean {
  const target = unwrap(place);
  if (isAccess(target)) return isOutside(target.expression, code);
  if (!ts.isIdentifier(target)) return target.kind === ts.SyntaxKind.ThisKeyword && !ts.isConstructorDeclaration(code);
  const declaration = declarationOf(target);
  return !declaration || !contains(code, declaration);
}

/** A function that assigns what it also reads keeps a cache, which its next call fills as well. */
function fillsCache(write: ts.Node, code: ts.Node): boolean {
  if (!isAssignment(write) || !ts.isFunctionLike(code)) return false;
  const operator = write.operatorToken.getText();
  if (operator !== "=") return operator === "??=" || operator === "||=";
  const target = unwrap(write.left);
  const name = dottedName(ts.isElementAccessExpression(target) ? target.expression : target);
  const isRead = (it: ts.Node): it is ts.Node => ts.isExpression(it) && !contains(write, it) && dottedName(it) === name;
  return descendants(code, isRead).length > 0;
}

/** A write that outlasts the expression, in it or in any function that it leads to. */
export function effectOf(expression: ts.Expression): ts.Node | undefined {
  const reached = new Set<ts.Node>([expression]);
  for (const code of reached) {
    const isEffect = (node: ts.Node): node is ts.Node => {
      const target = targetOf(node);
      return target !== undefined && isOutside(target, code) && !fillsCache(node, code);
    };
    const [effect] = descendants(code, isEffect);
    if (effect || reached.size > MAX_FUNCTIONS) return effect ?? expression;
    const callees = descendants(code, isCall).flatMap((call) => functionsCalledBy(call, anywhereAt(call)));
    for (const { fn } of callees) reached.add(fn);
  }
  return undefined;
}
