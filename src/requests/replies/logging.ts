import { ts } from "../../syntax/compiler.js";
import { dottedName, isFunction } from "../../syntax/nodes.js";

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
