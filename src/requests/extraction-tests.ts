/** The tests by which code tells the call from the other blocks of a reply. */
import { anywhereAt } from "../flow/anywhere.js";
import { functionsCalledBy } from "../flow/calls.js";
import type { Frame } from "../flow/frames.js";
import { ts } from "../syntax/compiler.js";
import {
  comparedWith,
  isEquality,
  isFunction,
  isNegation,
  keyOf,
  operatorOf,
  returnedExpressions,
  stringOf,
  unwrap,
  wrapped,
  type FunctionNode,
} from "../syntax/nodes.js";

/** Whether only a call can make the test come out as `outcome`. */
function impliesCall(expression: ts.Expression, outcome: boolean): boolean {
  const test = unwrap(expression);
  if (isNegation(test)) return impliesCall(test.operand, !outcome);
  if (ts.isCallExpression(test)) return outcome && isCallTest(test.expression, undefined);
  if (!ts.isBinaryExpression(test)) return false;
  const operator = operatorOf(test) ?? "";
  const sides = [test.left, test.right];
  if (operator === (outcome ? "&&" : "||")) return sides.some((side) => impliesCall(side, outcome));
  if (operator === "in") return outcome && stringOf(test.left) === "input";
  const namesCall = sides.some((side) => stringOf(side) === "tool_use" || keyOf(unwrap(side)) === "name");
  return isEquality(test) && namesCall && operator.startsWith("=") === outcome;
}

export function functionsBehind(callback: ts.Expression, frame: Frame): FunctionNode[] {
  const written = unwrap(callback);
  if (isFunction(written)) return [written];
  return functionsCalledBy({ expression: written as ts.LeftHandSideExpression }, frame).map(({ fn }) => fn);
}

function isCallTest(callback: ts.Expression, frame: Frame | undefined): boolean {
  const results = functionsBehind(callback, frame ?? anywhereAt(callback)).flatMap(returnedExpressions);
  const isPlain = (result: ts.Expression): boolean => frame !== undefined || !result.getText().includes("(");
  return results.length > 0 && results.every((result) => isPlain(result) && impliesCall(result, true));
}

/** Whether a `find`, or its like, passes over every block but a call. */
export function picksOnlyCalls({ arguments: [callback] }: ts.CallExpression, frame: Frame): boolean {
  return callback !== undefined && isCallTest(callback, frame);
}

/** Whether the body of a loop does nothing for a block that is no call, such as one of thinking. */
export function skipsOtherBlocks(body: ts.Node): boolean {
  const [first, ...rest] = ts.isBlock(body) ? body.statements : [body];
  if (first && ts.isSwitchStatement(first)) return rest.length === 0 && first.caseBlock.clauses.every(ts.isCaseClause);
  if (!first || !ts.isIfStatement(first) || first.elseStatement) return false;
  if (impliesCall(first.expression, true)) return rest.length === 0;
  const skip = ts.isArrowFunction(body.parent) ? "return" : "continue";
  return impliesCall(first.expression, false) && first.thenStatement.getText().replace(/[{};\s]/g, "") === skip;
}

/** Whether the code asks no more of the value than that it is there. */
export function isPresenceTest(node: ts.Node): boolean {
  const whole = wrapped(node);
  const { parent } = whole;
  if (/^(undefined|null|0)$/.test(comparedWith(node)?.getText() ?? "")) return true;
  if (ts.isTypeOfExpression(parent)) return /^(undefined|object)$/.test(stringOf(comparedWith(parent)) ?? "");
  if (isNegation(parent) || ts.isIfStatement(parent)) return true;
  if (ts.isConditionalExpression(parent)) return parent.condition === whole;
  if (!ts.isBinaryExpression(parent)) return false;
  const operator = operatorOf(parent);
  if (operator === ">") return parent.right.getText() === "0";
  if (operator === "&&" && parent.left === whole) return true;
  return (operator === "&&" || operator === "||") && isPresenceTest(parent);
}
