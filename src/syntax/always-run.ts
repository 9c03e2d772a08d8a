import { ts } from "./compiler.js";
import { isFunction, operatorOf } from "./nodes.js";

/** Whether `read` is evaluated whenever the statement `unit` is. */
export function isAlwaysRun(read: ts.Node, unit: ts.Node): boolean {
  const isBehindTest = (node: ts.Node): boolean => {
    const { parent } = node;
    if (ts.isBinaryExpression(parent))
      return parent.right === node && /^(&&|\|\||\?\?)$/.test(operatorOf(parent) ?? "");
    return ts.isConditionalExpression(parent) ? parent.condition !== node : ts.isStatement(node) || isFunction(node);
  };
  return !ts.findAncestor(read, (node) => (node === unit ? "quit" : isBehindTest(node)));
}
