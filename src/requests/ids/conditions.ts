/** Conditions whose outcome depends on an id. */
import { ts } from "../../syntax/compiler.js";
import { runStringTest } from "../../flow/conditions.js";
import { evaluate } from "../../flow/evaluate.js";
import type { Holder } from "../../flow/flow.js";
import {
  asMethodCall,
  callTaking,
  comparedWith,
  descendants,
  keyOf,
  methodCalledOn,
  operatorOf,
  unwrap,
} from "../../syntax/nodes.js";
import type { Frame } from "../../flow/values.js";
import type { Dependent, Move } from "./move.js";

export function inCondition({ node, frame }: Holder, move: Move): Dependent | undefined {
  const { from, to } = move;
  const other = comparedWith(node);
  const cases = ts.isSwitchStatement(node.parent)
    ? node.parent.caseBlock.clauses.filter(ts.isCaseClause).map((it) => it.expression)
    : [];
  const named = [...(other ? [other] : []), ...cases].flatMap((expression) => stringsOf(expression, frame, move));
  const lowered = methodCalledOn(node)?.name === "toLowerCase" ? (methodCalledOn(node)?.call as ts.Node) : node;
  const method = methodCalledOn(lowered) ?? asMethodCall(callTaking(lowered));
  const outcomes = (test: ts.Node, id: string): unknown =>
    runStringTest(test, id) ??
    searchedParts(test, lowered, frame)
      .map((part) => id.includes(part))
      .join();
  const test =
    method && outcomes(method.call, from) !== outcomes(method.call, to)
      ? method.call
      : named.includes(from) && !named.includes(to)
        ? node.parent
        : undefined;
  if (!test || isSameOverall(test, node, move) || gatesSettings(test)) return undefined;
  const reason = `This condition on the id comes out differently for ${to} than for ${from}.`;
  return {
    rule: "model",
    at: test,
    reason,
    remedy: `Make this condition cover ${to}, and run again.`,
    survives: true,
  };
}

function stringsOf(expression: ts.Expression, frame: Frame, { literal }: Move): string[] {
  const values = evaluate(expression, frame);
  // Compared with its own constant, the id moves on both sides; with a variable, it tests no id in particular.
  if (values.length > 1 || values.some(({ node }) => node === literal)) return [];
  return values.flatMap((value) => (value.kind === "literal" && typeof value.value === "string" ? value.value : []));
}

/** For `id.includes(part)` with a part that is not written out, as in a loop over a table's keys. */
function searchedParts(test: ts.Node, subject: ts.Node, frame: Frame): string[] {
  const method = asMethodCall(test);
  const [part] = method?.call.arguments ?? [];
  if (!part || method?.receiver !== subject || !/^(includes|startsWith)$/.test(method.name)) return [];
  return evaluate(part, frame).flatMap((value) => (value.kind === "literal" ? String(value.value) : []));
}

/** `a || b` comes out the same when one test takes over from the other. */
function isSameOverall(test: ts.Node, subject: ts.Node, { from, to }: Move): boolean {
  const whole = ts.findAncestor(
    test,
    ({ parent }) => !/^(\|\||&&)$/.test(operatorOf(parent) ?? "") && !ts.isParenthesizedExpression(parent),
  );
  const outcome = (expression: ts.Node, id: string): unknown => {
    const node = unwrap(expression as ts.Expression);
    const operator = operatorOf(node) ?? "";
    if (!ts.isBinaryExpression(node))
      return node.getText().includes(subject.getText()) ? (runStringTest(node, id) ?? NaN) : NaN;
    if (operator === "||" || operator === "&&") {
      const sides = [outcome(node.left, id), outcome(node.right, id)];
      return sides.includes(operator === "||") ? operator === "||" : sides.includes(NaN) ? NaN : operator === "&&";
    }
    const literal = [node.left, node.right].find(ts.isStringLiteralLike);
    return literal && /^[!=]==?$/.test(operator) && node.getText().includes(subject.getText())
      ? (literal.text === id) === operator.startsWith("=")
      : NaN;
  };
  return whole !== undefined && outcome(whole, from) === outcome(whole, to);
}

/** A condition that only picks the settings which a model accepts is meant to change with the model. */
function gatesSettings(test: ts.Node): boolean {
  const decision = ts.findAncestor(
    test,
    (node) => ts.isConditionalExpression(node) || ts.isSpreadAssignment(node) || ts.isStatement(node),
  );
  if (!decision || ts.isVariableStatement(decision)) return false;
  const isChoice = /^tool_?choice$/i.test(keyOf(decision.parent) ?? "");
  const written = descendants(
    decision,
    (node): node is ts.Node => ts.isObjectLiteralElement(node) && !ts.isSpreadAssignment(node),
  ).map(keyOf);
  const assigned =
    ts.isIfStatement(decision) && !decision.elseStatement
      ? /^\{?\s*[\w.]+\.(\w+) = [^;\n]*;?\s*\}?$/.exec(decision.thenStatement.getText())?.[1]
      : undefined;
  const keys = ts.isStatement(decision) ? [assigned] : written;
  return (
    isChoice ||
    (keys.length > 0 &&
      keys.every((key) => /^(temperature|top_[pk]|thinking|type|budget_tokens|output_config|effort)$/.test(key ?? "")))
  );
}
