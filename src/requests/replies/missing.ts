/** How the author's conditions come out when the model answers in prose. */
import { ts } from "../../syntax/compiler.js";
import {
  contains,
  isAccess,
  isEquality,
  isFunction,
  isNegation,
  keyOf,
  operatorOf,
  stringOf,
  unwrap,
} from "../../syntax/nodes.js";

/** The expressions whose value is known in that case. */
export type Known = ReadonlyMap<ts.Node, unknown>;
export const PROSE_STOP = "end_turn";

export function isNothing(expression: ts.Expression | undefined): boolean {
  return !expression || /^(null|undefined)$/.test(unwrap(expression).getText());
}

export function ifTesting(node: ts.Node): ts.IfStatement | undefined {
  const statement = ts.findAncestor(node, (it) => ts.isStatement(it) || isFunction(it));
  return statement && ts.isIfStatement(statement) && contains(statement.expression, node) ? statement : undefined;
}

export function whenMissing(expression: ts.Expression, known: Known): { value: unknown } | undefined {
  const node = unwrap(expression);
  if (known.has(node)) return { value: known.get(node) };
  if (isAccess(node)) {
    // A first block that is tested for its type is prose by then.
    const isOfBlock =
      known.has(unwrap(node.expression)) && (ts.isOptionalChain(node) || /^(type|toolUse)$/.test(keyOf(node) ?? ""));
    return isOfBlock || (ts.isOptionalChain(node) && whenMissing(node.expression, known))
      ? { value: undefined }
      : undefined;
  }
  if (isNothing(node)) return { value: undefined };
  if (ts.isLiteralExpression(node) || node.getText() === "-1")
    return { value: stringOf(node) ?? Number(node.getText()) };
  if (ts.isTypeOfExpression(node)) return whenMissing(node.expression, known) && { value: "undefined" };
  const isArrayTest = ts.isCallExpression(node) && node.expression.getText() === "Array.isArray" && node.arguments[0];
  if (isArrayTest) return whenMissing(isArrayTest, known) && { value: false };
  const operand = isNegation(node) && whenMissing(node.operand, known);
  if (!ts.isBinaryExpression(node)) return operand ? { value: !operand.value } : undefined;
  const operator = operatorOf(node) ?? "";
  const [left, right] = [whenMissing(node.left, known), whenMissing(node.right, known)];
  if (operator === "&&" || operator === "||") {
    const decisive = [left, right].find((side) => side && Boolean(side.value) === (operator === "||"));
    return decisive ?? (left && right);
  }
  // Only a test for `tool_use` tells a missing call from other reasons to stop.
  if (!left || !right || (left.value === PROSE_STOP && right.value !== "tool_use" && right.value !== PROSE_STOP))
    return undefined;
  if (isEquality(node)) return { value: (left.value === right.value) === operator.startsWith("=") };
  const sign = Math.sign(Number(left.value) - Number(right.value));
  return /^[<>]=?$/.test(operator)
    ? { value: sign === 0 ? operator.length === 2 : sign === (operator[0] === "<" ? -1 : 1) }
    : undefined;
}
