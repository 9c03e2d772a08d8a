/** Code that posts the text so far at each delta. Chat services refuse an empty message, as it is while the model thinks. */
import { testsAround } from "../../flow/conditions.js";
import { ts } from "../../syntax/compiler.js";
import { descendants, isAssignment, mentionsString, operatorOf } from "../../syntax/nodes.js";
import type { Probe } from "./probe.js";
import { kindOf } from "./specimens.js";
import type { Trail } from "./trail.js";

export function postsEmptyText(statement: ts.Statement, { specimen }: Trail, probe: Probe): boolean {
  const { scope } = probe;
  const isDelta = specimen.addition === "thinking" && kindOf(specimen) === "content_block_delta";
  if (!isDelta || !ts.isExpressionStatement(statement) || !ts.isAwaitExpression(statement.expression)) return false;
  const call = statement.expression.expression;
  if (!ts.isCallExpression(call) || !mentionsString(scope, "content_block_delta")) return false;
  const gathered = descendants(scope, isAssignment).flatMap((it) => (operatorOf(it) === "+=" ? it.left.getText() : []));
  const text = call.arguments.map((it) => it.getText()).find((it) => gathered.includes(it));
  const isTested = testsAround(statement, scope).some(({ test }) => test?.getText().includes(text ?? ""));
  return text !== undefined && !isTested && probe.reachOf(statement) !== "never";
}
