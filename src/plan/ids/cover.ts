/** Makes a condition on the id come out for the new model as it did for the old. */
import type { Model } from "../../claude/models.js";
import { modelsNamedIn, retell } from "../../claude/retell.js";
import { holdOf } from "../../dialects/hold.js";
import { stringCode } from "../../edits/code.js";
import { append, prepend, replace, type Edit } from "../../edits/edit.js";
import { indentAt, startsLine, styleAt } from "../../edits/style.js";
import { anywhereAt } from "../../flow/anywhere.js";
import { testsAround } from "../../flow/conditions.js";
import { evaluate } from "../../flow/evaluate.js";
import { stringIn } from "../../flow/values.js";
import { decisionOf } from "../../requests/ids/deciders.js";
import { namesLaterModel, type Move } from "../../requests/ids/move.js";
import { choiceBy, isPositive, wholeCondition, type IdTest } from "../../requests/ids/tests.js";
import { ts } from "../../syntax/compiler.js";
import {
  asMethodCall,
  descendants,
  enclosingFunction,
  exitOf,
  isNegation,
  operatorOf,
  returnedExpressions,
  statementOf,
  unwrap,
} from "../../syntax/nodes.js";
import { isChecked } from "../../syntax/source.js";
import type { Board } from "../board.js";
import type { NewRow } from "./add-row.js";
import { fixed, following, type Following } from "./following.js";
import { breakBefore, insertAbove } from "./insert-row.js";
import { retellCode, spliceOf, textWith } from "./row-text.js";

/** The part of the new id that names its model, from where a pattern for the old one would start. */
export function partOfNewId(pattern: string, { from, to, goal }: Move): string {
  const start = from.includes(pattern) ? from.indexOf(pattern) : from.length;
  const family = to.toLowerCase().indexOf(goal.family);
  if (family < 0) return to;
  const isAnchored = pattern.startsWith("/^") || from.startsWith(pattern);
  return to.slice(isAnchored ? 0 : Math.min(start, family));
}

function newTest({ node, pattern, kind, core, isMember }: IdTest, move: Move): string {
  const member = retell(pattern.getText(), move.model, move.goal);
  if (isMember && member !== pattern.getText()) return textWith(node, [spliceOf(pattern, member)]);
  const old = ts.isLiteralExpression(pattern) ? pattern.text : move.from;
  const isWhole = kind === "equality" || asMethodCall(core)?.name === "startsWith";
  const text = isWhole ? move.to : partOfNewId(old, move);
  const code = kind === "regex" ? `/${text.replace(/[./]/g, "\\$&")}/` : stringCode(text, node);
  return textWith(node, [spliceOf(pattern, code)]);
}

/** Whether the code around the test already has one for the new model. */
export function namesGoal({ node }: IdTest, { goal }: Move): boolean {
  const names = (code: ts.Node): boolean =>
    descendants(code, ts.isLiteralExpression).some(({ text }) =>
      modelsNamedIn(text.replaceAll("\\", "")).includes(goal),
    );
  const whole = wholeCondition(node);
  const subject = node.getText().split(/[\s.(]/)[0] ?? "";
  const isChoice = (it: ts.Node): it is ts.IfStatement | ts.ConditionalExpression =>
    ts.isIfStatement(it) || ts.isConditionalExpression(it);
  const scope = ts.isIfStatement(whole.parent) ? (enclosingFunction(node) ?? node.getSourceFile()) : statementOf(node);
  const others = isChoice(whole.parent) && scope ? descendants(scope, isChoice) : [];
  const conditions = others.map((it) => (ts.isIfStatement(it) ? it.expression : it.condition));
  return names(whole) || conditions.some((it) => it.getText().includes(subject) && names(it));
}

/** A branch that only gives figures or a label is a table's row, and the new model needs its own. */
export function addBranch(test: IdTest, move: NewRow): Following | undefined {
  const { choice, branch } = choiceBy(test) ?? {};
  const isData = branch && branch.getWidth() < 400 && !/\bawait\b/.test(branch.getText());
  if (!choice || !isData) return undefined;
  const { from, to, model, goal } = move;
  const isId = (node: ts.Node): boolean => ts.isStringLiteralLike(node) && node.text.includes("claude-");
  const { splices, figures, unknown } = retellCode(branch, { ...move, from: model, to: goal }, isId);
  if (unknown) return following({ holds: [holdOf("figure-not-published", test.node, { from, to, figure: unknown })] });
  if (splices.length === 0) return undefined;
  return move.board.once(choice, `branch for ${to}`, () => {
    const edit = branchEdit(choice, branch, newTest(test, move), textWith(branch, splices));
    return fixed(test.node, `Added a branch for ${to}.`, [edit], { model: goal, figures });
  });
}

function branchEdit(
  choice: ts.IfStatement | ts.ConditionalExpression,
  branch: ts.Node,
  test: string,
  code: string,
): Edit {
  const { text } = choice.getSourceFile();
  if (ts.isConditionalExpression(choice)) {
    const gap = (from: ts.Node, to: ts.Node): string => text.slice(from.end, to.getStart());
    return prepend(choice, test + gap(choice.condition, branch) + code + gap(branch, choice.whenFalse));
  }
  const copy = `if (${test})${startsLine(branch) ? breakBefore(branch) : " "}${code}`;
  const standsAlone = !ts.isIfStatement(choice.parent) && exitOf(choice.thenStatement) && startsLine(choice);
  if (standsAlone) return insertAbove(choice, copy);
  return prepend(choice, `${copy}${ts.isBlock(branch) ? " " : styleAt(choice).eol + indentAt(choice)}else `);
}

function isUsedAsTruth(node: ts.Node): boolean {
  const { parent } = wholeCondition(node);
  return (
    ts.isIfStatement(parent) ||
    isNegation(parent) ||
    (ts.isConditionalExpression(parent) && parent.condition === wholeCondition(node))
  );
}

function needsParentheses(node: ts.Node, operator: string): boolean {
  const outer = operatorOf(node.parent);
  if (outer !== undefined) return outer !== operator && outer !== "=";
  return ts.isPrefixUnaryExpression(node.parent) || ts.isAssertionExpression(node.parent);
}

function widened(test: IdTest, move: Move): Edit[] {
  const { node } = test;
  const operator = isPositive(test) ? "||" : "&&";
  const gap = operatorOf(node.parent) === operator && startsLine(node) ? breakBefore(node) : " ";
  const more = ` ${operator}${gap}${newTest(test, move)}`;
  return needsParentheses(node, operator) ? [prepend(node, "("), append(node, `${more})`)] : [append(node, more)];
}

/** Whether it is the key of the old model's own row, in a branch for that model. The new one must get neither. */
export function isKeyOfOldRow(board: Board, literal: ts.Node, model: Model): boolean {
  const { parent } = literal;
  const isKey = ts.isElementAccessExpression(parent) || asMethodCall(parent)?.name === "get";
  const names = (code: ts.Node): boolean => modelsNamedIn(code.getText()).includes(model);
  if (!isKey || !literal.getText().includes("claude-") || !names(literal) || board.usersOf(literal).size > 0)
    return false;
  return testsAround(literal).some(({ test, holds }) => holds && test !== undefined && names(test));
}

function readsOldRow(test: IdTest, { board, model }: NewRow): boolean {
  const branch = choiceBy(test)?.branch;
  return (
    branch !== undefined && descendants(branch, ts.isStringLiteralLike).some((it) => isKeyOfOldRow(board, it, model))
  );
}

/** Whether every way through the choice gives an id that is written out, so that none is passed on as it came. */
function onlyTranslates(choice: ts.IfStatement | ts.ConditionalExpression): boolean {
  const isWritten = (code: ts.Expression): boolean => {
    const value = unwrap(code);
    if (ts.isConditionalExpression(value)) return isWritten(value.whenTrue) && isWritten(value.whenFalse);
    return stringIn(evaluate(value, anywhereAt(value))) !== undefined;
  };
  if (ts.isConditionalExpression(choice)) return isWritten(choice);
  const fn = exitOf(choice.thenStatement) && enclosingFunction(choice);
  const results = fn ? returnedExpressions(fn) : [];
  return results.length > 1 && results.every(isWritten);
}

/** A branch that replaces the old id by a later one, and lets others pass, brings stored data up to date. */
function isUpgrade(test: IdTest, { model }: Move): boolean {
  const { choice, branch = test.node } = choiceBy(test) ?? {};
  return namesLaterModel(branch, model) && !(choice && onlyTranslates(choice));
}

/** `isConstant`: the test sees no other id, so the compiler would reject a comparison with the old one. */
export function cover(test: IdTest, move: NewRow, isConstant: boolean): Following {
  const { node, core, pattern } = test;
  if (namesGoal(test, move) || (isUpgrade(test, move) && !isConstant)) return following();
  const decision = decisionOf(node);
  if (isConstant && test.kind === "equality" && (decision === "other" || isChecked(node))) {
    const branch = choiceBy(test)?.branch;
    const isPlain = !branch || addBranch(test, move) === undefined;
    if (decision === "other" && isPlain)
      return {
        ...fixed(node, `This test now names ${move.to}.`, [replace(pattern, stringCode(move.to, node))]),
        carried: [node],
      };
    return following({ holds: [holdOf("condition-flips", node, move)] });
  }
  if (decision === "settings" || readsOldRow(test, move)) return following();
  const givesMatch =
    node === core && /^(match|search|indexOf)$/.test(asMethodCall(core)?.name ?? "") && !isUsedAsTruth(node);
  if (decision === "both" || givesMatch) return following({ holds: [holdOf("condition-flips", node, move)] });
  return (
    addBranch(test, move) ??
    move.board.once(wholeCondition(node), `covers ${move.to}`, () => ({
      ...fixed(node, `This condition now covers ${move.to} too.`, widened(test, move)),
      carried: [node],
    }))
  );
}
