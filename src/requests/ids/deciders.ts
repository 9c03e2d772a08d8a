/** What a test of the id decides. One that picks a request's settings is meant to change with the model. */
import { anywhereAt } from "../../flow/anywhere.js";
import { evaluate } from "../../flow/evaluate.js";
import { follow } from "../../flow/flow.js";
import { ts } from "../../syntax/compiler.js";
import {
  descendants,
  dottedName,
  exitOf,
  isNegation,
  keyOf,
  operatorOf,
  siblingsOf,
  wrapped,
} from "../../syntax/nodes.js";
import { isReference } from "../../syntax/scope.js";
import { isLogCall } from "../replies/logging.js";

export type Decision = "settings" | "other" | "both";

const SETTING =
  /^(temperature|top_?[pk]|thinking|budget_?tokens|tool_?choice|output_?config|effort|reasoning(_?config)?)$/i;
const MAX_HOPS = 4;

export function decisionOf(test: ts.Node): Decision {
  const decisions = new Set(decisionsAt(test, MAX_HOPS));
  if (decisions.has("both") || decisions.size > 1) return "both";
  return decisions.has("settings") ? "settings" : "other";
}

function isValueOfSetting(value: ts.Node): boolean {
  const { parent } = wrapped(value);
  const named = operatorOf(parent) === "=" ? (parent as ts.BinaryExpression).left : parent;
  return SETTING.test(keyOf(named) ?? "");
}

function decisionsAt(value: ts.Node, hops: number): Decision[] {
  const { holders } = follow([{ node: value, frame: anywhereAt(value) }], { maxPath: 2 });
  return holders.flatMap(({ node }) => (ts.isExpression(node) ? decisionsOfUse(node, hops) : []));
}

function decisionsOfUse(node: ts.Expression, hops: number): Decision[] {
  const { parent } = node;
  const onwards = (next: ts.Node): Decision[] => (hops > 0 ? decisionsAt(next, hops - 1) : []);
  const operator = operatorOf(parent) ?? "";
  if (isNegation(parent) || /^([!=]==?|[<>]=?)$/.test(operator)) return onwards(parent);
  if (operator === "&&" && (parent as ts.BinaryExpression).left === node) {
    const { right } = parent as ts.BinaryExpression;
    return namesSetting(right) || isValueOfSetting(parent)
      ? [decisionOfCode([right], true)]
      : decisionsAt(parent, hops);
  }
  if (ts.isJsxExpression(parent)) return ["other"];
  if (ts.isConditionalExpression(parent) && parent.condition === node) {
    return [decisionOfCode([parent.whenTrue, parent.whenFalse], feedsDirectly(parent))];
  }
  if (!ts.isIfStatement(parent)) return [];
  const exit = exitOf(parent.thenStatement);
  const returned = exit && ts.isReturnStatement(exit) ? exit.expression : undefined;
  if (returned && /^(true|false)$/.test(returned.getText())) return onwards(returned);
  // After an early exit, the rest of the block is the other branch.
  const rest = exit ? (siblingsOf(parent) ?? []).filter(({ pos }) => pos >= parent.end) : [];
  const branches = [parent.thenStatement, ...(parent.elseStatement ? [parent.elseStatement] : [])];
  const isLocal = rest.every((statement) => !acts(statement));
  return [
    decisionOfCode(isLocal ? [...branches, ...rest] : branches, returned !== undefined && feedsDirectly(returned)),
  ];
}

function feedsDirectly(value: ts.Node): boolean {
  const { holders } = follow([{ node: value, frame: anywhereAt(value) }], { maxPath: 0 });
  return holders.some(({ node }) => isValueOfSetting(node));
}

function namesSetting(code: ts.Node): boolean {
  const isWritten = ({ parent, text }: ts.Identifier): boolean =>
    SETTING.test(text) && !(ts.isPropertyAccessExpression(parent) && ts.isCallExpression(parent.parent));
  const isPreset = (name: ts.Identifier): boolean =>
    /^[A-Z]/.test(name.text) &&
    isReference(name) &&
    evaluate(name, anywhereAt(name)).some(
      ({ node }) => ts.isObjectLiteralExpression(node) && node.properties.some((it) => SETTING.test(keyOf(it) ?? "")),
    );
  return descendants(code, ts.isIdentifier).some((name) => isWritten(name) || isPreset(name));
}

function acts(code: ts.Node): boolean {
  const isHarmless = (call: ts.CallExpression): boolean =>
    isLogCall(call) || /^(Math|Object|Number)\b|\.push$/.test(dottedName(call.expression));
  return (
    descendants(code, ts.isAwaitExpression).length > 0 || !descendants(code, ts.isCallExpression).every(isHarmless)
  );
}

function decisionOfCode(branches: readonly ts.Node[], isSetting: boolean): Decision {
  if (isSetting) return "settings";
  if (!branches.some(namesSetting)) return "other";
  const sends = (code: ts.Node): boolean => /\b(await|messages|prompt)\b/.test(code.getText()) && acts(code);
  return branches.some(sends) ? "both" : "settings";
}

export function decisionOfBranches(statements: readonly ts.Statement[]): Decision {
  const returned = statements.filter(ts.isReturnStatement).flatMap(({ expression }) => expression ?? []);
  const flag = returned.find((it) => /^(true|false)$/.test(it.getText()));
  return flag ? decisionOf(flag) : decisionOfCode(statements, returned.some(feedsDirectly));
}
