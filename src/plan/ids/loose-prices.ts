/** Prices that are written with no id beside them: constants, a formula, or a row for the whole family. */
import { MODELS, type Model } from "../../claude/models.js";
import { pricesOf } from "../../claude/prices.js";
import { modelMeantBy, modelsNamedIn, retell, tellsMore } from "../../claude/retell.js";
import { replace, splice, type Edit } from "../../edits/edit.js";
import { lineAfter } from "../../files/mentions.js";
import { wordsOfFamily } from "../../requests/ids/mentions.js";
import type { Move } from "../../requests/ids/move.js";
import { textOfKey } from "../../requests/ids/rows.js";
import { ts } from "../../syntax/compiler.js";
import { descendants, keyOf, operatorOf, siblingsOf, statementOf, wrapped } from "../../syntax/nodes.js";
import { sourceOf } from "../../syntax/source.js";
import type { Board } from "../board.js";
import { readFigures, type Amount } from "./figures.js";
import { fixed, following, joined, type Following } from "./following.js";
import { amountAt, isScale } from "./row-text.js";

type Group = { node: ts.NumericLiteral; amount: Amount }[];

const DOLLARS = /\$(\d+(?:\.\d+)?)/g;
const SIDE = /input|output|prompt|completion|cache|(?:\b|_)(?:in|out)(?:\b|_)/i;
/** Figures under such a name are another model's, or those of any model that has no row. */
export const NOT_THIS_MODEL = /default|fallback|unknown|gpt|gemini|grok|openai|llama|mistral|deepseek|sonar/i;

/** `usage.input_tokens * 3` names its figure by the other factor. */
function looseAmount(node: ts.NumericLiteral): Amount {
  const amount = amountAt(node.getText(), node, node.getSourceFile());
  const { parent } = wrapped(node);
  if (operatorOf(parent) !== "*") return amount;
  const { left, right } = parent as ts.BinaryExpression;
  return {
    ...amount,
    field:
      /\w*(input|output|prompt|completion|cache)\w*/i.exec((left === node ? right : left).getText())?.[0] ??
      amount.field,
  };
}

function numbersIn(root: ts.Node): Group {
  const all = ts.isSourceFile(root) ? sourceOf(root).numbers : descendants(root, ts.isNumericLiteral);
  const numbers = all.filter((node) => !isScale(node));
  return numbers.map((node) => ({ node, amount: looseAmount(node) })).filter(({ amount }) => SIDE.test(amount.field));
}

function isOfAnother(node: ts.Node, { context }: Amount, model: Model): boolean {
  const chooses = (it: ts.Node): boolean =>
    ts.isIfStatement(it) || ts.isCaseClause(it) || ts.isConditionalExpression(it);
  const condition = ts.findAncestor(node, chooses)?.getChildren().slice(0, 4).find(ts.isExpression)?.getText() ?? "";
  const statement = statementOf(node)?.getText() ?? "";
  const namesOther =
    modelsNamedIn(context).some((it) => it !== model) ||
    MODELS.some(({ family }) => family !== model.family && context.toLowerCase().includes(family));
  return (
    namesOther ||
    NOT_THIS_MODEL.test(context) ||
    /model|provider|claude|sonnet|opus|haiku/i.test(condition) ||
    /claude-|\[[\w.]+\]:/.test(statement)
  );
}

/** One statement's figures, or those of constants that stand together. */
function groupsIn(file: ts.SourceFile, model: Model): Group[] {
  const groups = new Map<unknown, Group>();
  for (const number of numbersIn(file).filter(({ node, amount }) => !isOfAnother(node, amount, model))) {
    const statement = statementOf(number.node);
    const isAlone = statement && numbersIn(statement).length === 1;
    const key = isAlone
      ? siblingsOf(statement)
      : (ts.findAncestor(number.node, ts.isObjectLiteralExpression) ?? statement);
    groups.set(key, [...(groups.get(key) ?? []), number]);
  }
  return [...groups.values()];
}

function familyRows(board: Board, model: Model): Group[] {
  const { family } = model;
  const keys = wordsOfFamily(board.project, model).filter((word) =>
    [family, `claude-${family}`].includes(textOfKey(word)),
  );
  const rows = keys
    .map(({ parent }) => parent)
    .filter((row) => ts.isPropertyAssignment(row) && keyOf(row)?.endsWith(family));
  const hasId = (row: ts.Node): boolean =>
    descendants(row, ts.isStringLiteralLike).some(({ text }) => modelMeantBy(text));
  return rows.filter((row) => !hasId(row)).map(numbersIn);
}

/** Whether some request is left on a model that the same figures describe. */
function isStillInUse(board: Board, { model, goal }: Move): boolean {
  return board.once(board, `priced like ${model.id}`, () =>
    board.jobs.some(({ finalId }) => {
      const other = modelMeantBy(finalId ?? "");
      return other?.family === model.family && pricesOf(other)?.input !== pricesOf(goal)?.input;
    }),
  );
}

/** The comments above and beside the figures that quote them in dollars, or name their model, would otherwise contradict them. */
function commentEdits(figure: ts.Node, { model, goal }: Move): Edit[] {
  const statement = statementOf(figure);
  const [before, after] = [pricesOf(model), pricesOf(goal)];
  if (!statement || !before || !after) return [];
  const amounts = new Map([
    [before.input, after.input],
    [before.output, after.output],
  ]);
  const { text } = sourceOf(statement);
  const comments = [
    ...(ts.getLeadingCommentRanges(text, statement.pos) ?? []),
    ...(ts.getTrailingCommentRanges(text, figure.end + lineAfter(text, figure.end).search(/\s*\/\/|$/)) ?? []),
  ];
  return comments.flatMap(({ pos, end }) => {
    const comment = text.slice(pos, end);
    const quoted = [...comment.matchAll(DOLLARS)].map(([, amount]) => Number(amount));
    if (!quoted.every((amount) => amounts.has(amount))) return [];
    const repriced = comment.replace(DOLLARS, (_, old: string) => `$${inStyleOf(old, amounts.get(Number(old)) ?? 0)}`);
    const named = modelsNamedIn(comment).find(({ family }) => family === model.family) ?? model;
    const retold = retell(repriced, named, goal);
    return retold === comment || (quoted.length === 0 && tellsMore(comment)) ? [] : splice(statement, pos, end, retold);
  });
}

/** With two decimals where the old amount had them. */
function inStyleOf(old: string, amount: number): string {
  return /\.\d\d$/.test(old) ? amount.toFixed(2) : String(amount);
}

function updated(board: Board, group: Group, move: Move): Following {
  const { model, goal } = move;
  const { figures, unknown } = readFigures(
    group.map(({ amount }) => amount),
    model,
    goal,
  );
  const names = figures.map((figure) => figure?.name);
  const at = group[0]?.node;
  const edits = group.flatMap(({ node }, index) => {
    const text = figures[index]?.text;
    return text === undefined || text === node.getText() ? [] : replace(node, text);
  });
  if (!at || !names.includes("input") || !names.includes("output") || edits.length === 0) return following();
  if (!unknown && !isStillInUse(board, move) && board.allows("model", edits)) {
    return fixed(
      at,
      `These prices are now those of ${goal.id}.`,
      [...edits, ...group.flatMap(({ node }) => commentEdits(node, move))],
      {
        model: goal,
        figures: figures.filter((it) => it !== undefined),
      },
    );
  }
  const { input, output } = pricesOf(goal) ?? {};
  const message = `These prices are not those of ${goal.id}, which costs $${input} in and $${output} out per million tokens. Use those for the requests that moved.`;
  return following({ notes: [{ rule: "model", status: "review", at, message }] });
}

/** `files` are those that the request passes through. Elsewhere the same figures may be another provider's. */
export function loosePrices(board: Board, files: readonly ts.SourceFile[], move: Move): Following {
  const question = `loose prices ${move.model.id} ${move.goal.id}`;
  const ofGroups = (groups: Group[]): Following => joined(groups.map((group) => updated(board, group, move)));
  return joined([
    ...files.map((file) => board.once(file, question, () => ofGroups(groupsIn(file, move.model)))),
    board.once(board, question, () => ofGroups(familyRows(board, move.model))),
  ]);
}
