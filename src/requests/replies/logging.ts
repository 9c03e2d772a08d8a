import { ts } from "../../syntax/compiler.js";
import { dottedName, isFunction } from "../../syntax/nodes.js";
import { isNamed, referencesTo } from "../../syntax/scope.js";

const LEVEL = /(^|\.)(log|trace|debug|verbose|info|warn|warning|error|fatal)$/;

/** A call of the console, or of a logger's method whose result nobody takes. */
export function isLogCall(node: ts.Node | undefined): boolean {
  if (!node || !ts.isCallExpression(node)) return false;
  const callee = dottedName(node.expression);
  return callee.startsWith("console.") || (LEVEL.test(callee) && ts.isExpressionStatement(node.parent));
}

/** Whether the node is, or is part of, what a log call is given. */
export function isLogged(node: ts.Node): boolean {
  const isEnd = (it: ts.Node): boolean => isFunction(it) && !ts.isCallExpression(it.parent);
  return ts.findAncestor(node, (it) => (isEnd(it) ? "quit" : isLogCall(it))) !== undefined;
}

const MAX_ALIASES = 2;

/** Whether the node only goes into a log or an error's message, directly or by way of constants. */
export function isReported(node: ts.Node, aliases = 0): boolean {
  if (isLogged(node)) return true;
  const user = ts.findAncestor(node, (it) => isError(it) || ts.isVariableDeclaration(it) || ts.isStatement(it));
  if (!user || !ts.isVariableDeclaration(user)) return user !== undefined && isError(user);
  const uses =
    isNamed(user) && aliases < MAX_ALIASES && !isFunction(user.initializer ?? user) ? referencesTo(user) : [];
  return uses.length > 0 && uses.every((use) => isReported(use, aliases + 1));
}

function isError(node: ts.Node): boolean {
  return ts.isThrowStatement(node) || (ts.isNewExpression(node) && dottedName(node.expression).endsWith("Error"));
}
