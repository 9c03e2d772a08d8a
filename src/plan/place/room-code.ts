/** A higher limit as code, in the style of the one that was there. */
import { replace, replaceString, wrapValue, type Edit } from "../../edits/edit.js";
import { grouped } from "../../model/numbers.js";
import { ts } from "../../syntax/compiler.js";
import { operatorOf } from "../../syntax/nodes.js";

/** `literal` is a number, or a string of digits. */
export function replaceLimit(literal: ts.Node, tokens: number): Edit {
  if (!ts.isNumericLiteral(literal)) return replaceString(literal, String(tokens));
  return replace(literal, literal.getText().includes("_") ? grouped(tokens, "_") : String(tokens));
}

export function wrapOperand(value: ts.Expression, suffix: string): Edit[] {
  const isLoose = ts.isConditionalExpression(value) || (ts.isBinaryExpression(value) && operatorOf(value) !== "+");
  return wrapValue(value, isLoose ? "(" : "", (isLoose ? ")" : "") + suffix);
}
