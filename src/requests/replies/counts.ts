/** Uses of the `length` of a list of blocks. */
import { ts } from "../../syntax/compiler.js";
import { isEquality, operatorOf, wrapped } from "../../syntax/nodes.js";

/** The comparison with a number that the length is in, spelled as in `> 1`. */
function boundOf(length: ts.Node): string | undefined {
  const { parent } = length;
  if (!ts.isBinaryExpression(parent)) return undefined;
  const other = parent.left === length ? parent.right : parent.left;
  return ts.isNumericLiteral(other) ? `${operatorOf(parent)} ${other.text}` : undefined;
}

/** It tells an empty list from others, bounds a loop, or finds the last block. */
export function isNoCount(length: ts.Node): boolean {
  const whole = wrapped(length);
  const { parent } = whole;
  const bound = boundOf(whole);
  if (bound !== undefined && !/^(\?\?|\|\|) /.test(bound)) return /^([!=]==? 0|(>|<=) 0|(<|>=|-) 1)$/.test(bound);
  if (/^(&&|\|\||\?\?)$/.test(operatorOf(parent) ?? ""))
    return (operatorOf(parent) === "&&" && (parent as ts.BinaryExpression).left === whole) || isNoCount(parent);
  if (ts.isConditionalExpression(parent)) return parent.condition === whole;
  const isLoopBound = ts.isBinaryExpression(parent) && ts.isIterationStatement(parent.parent, false);
  const isTest = ts.isIfStatement(parent) || ts.isWhileStatement(parent) || ts.isPrefixUnaryExpression(parent);
  return isLoopBound || isTest;
}

/** It is compared with a number of blocks. */
export function isCount(length: ts.Node): boolean {
  const { parent } = length;
  const isAgainstLength =
    isEquality(parent) && [parent.left, parent.right].every((it) => it.getText().endsWith(".length"));
  return isAgainstLength || (/^[!=<>]/.test(boundOf(length) ?? "") && !isNoCount(length));
}
