/** Whether the author's answer to a missing call already tells somebody. */
import { ts } from "../../syntax/compiler.js";
import { descendants, dottedName, exitOf, isFunction, keyOf, unwrap } from "../../syntax/nodes.js";
import type { Handling } from "./handling.js";
import { isLogCall } from "./logging.js";

const REPORTS = /^(reject|alert|process\.exit)$|error|exception|fail|warn/i;

export function isLoud({ statements }: Pick<Handling, "statements">): boolean {
  const end = statements.findIndex((statement) => exitOf(statement));
  const run = end < 0 ? statements : statements.slice(0, end + 1);
  const isAlarmNode = (node: ts.Node): node is ts.Node => isAlarm(node);
  // What stands under a further test may not run.
  const isSure = (node: ts.Node): boolean => !isFunction(node) && !ts.isIfStatement(node);
  return run.filter(isSure).some((statement) => descendants(statement, isAlarmNode, isSure).length > 0);
}

function isAlarm(node: ts.Node): boolean {
  if (ts.isCallExpression(node) || ts.isNewExpression(node)) {
    const callee = dottedName(node.expression);
    const isStatusCall = /status|json|response|err/i.test(callee) && node.arguments?.some(isErrorStatus) === true;
    return isLogCall(node) || isStatusCall || REPORTS.test(callee);
  }
  if (!ts.isPropertyAssignment(node)) return false;
  const key = keyOf(node) ?? "";
  const value = unwrap(node.initializer);
  if (/^(ok|success)$/.test(key)) return value.kind === ts.SyntaxKind.FalseKeyword;
  if (/^err(or)?$/.test(key)) return !/^(null|undefined|false)$/.test(value.getText());
  return (
    /^(status(Code)?|type|kind)$/.test(key) &&
    (isErrorStatus(value) || /^["'](error|failed)["']$/.test(value.getText()))
  );
}

function isErrorStatus(node: ts.Node): boolean {
  return ts.isNumericLiteral(node) && /^[45]\d\d$/.test(node.text);
}
