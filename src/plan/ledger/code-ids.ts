/** Old ids in the program's code that no request's own edits or findings account for. */
import { findModel, type Model } from "../../claude/models.js";
import { isCommentedOut, lineBefore } from "../../files/mentions.js";
import { isEnvLike } from "../../model/secrets.js";
import { isCalledInTurn } from "../../requests/ids/lists.js";
import { isFallbackRow } from "../../requests/ids/lookups.js";
import { entryOf } from "../../requests/ids/menu.js";
import { newIdFor } from "../../requests/ids/new-id.js";
import { testWith } from "../../requests/ids/tests.js";
import { isLogged } from "../../requests/replies/logging.js";
import { ts } from "../../syntax/compiler.js";
import { keyOf, wrapped } from "../../syntax/nodes.js";
import type { Board } from "../board.js";
import { linkAround } from "../ids/chains.js";
import { isColumnDefault, isColumnValue } from "../ids/columns.js";
import { planLeftover } from "../ids/leftover.js";
import type { Job } from "../job.js";
import type { Book, Repair } from "./book.js";
import { readersOfLiteral } from "./code-defaults.js";
import { settleCondition, settleEntry } from "./entries.js";
import { isRecordCode, isRecordFile } from "./history.js";
import { destinationsOf } from "./inert.js";
import { describedBy, isBesideRequestKeys, jobsAround } from "./labels.js";
import { accountForMarkup, pageWith } from "./markup.js";
import { MARKUP, type Mention, type MentioningFile } from "./mentions.js";
import { goalFor, moveDefault, openReaders, reportUnknown, reportUnreached } from "./readers.js";
import { isDated, isWhole, nameOf, stringAt } from "./roles.js";
import { reportSeeded, sqlRowAt, type SeededRow } from "./seeds.js";
import { followValues } from "./types.js";
import { isUnused } from "./unused.js";

/** Attributes whose text is only shown. */
const SHOWN = /^(?:placeholder|title|alt|label|description|hint|example|aria-\w+)$/;

export function accountForCode(book: Book, file: MentioningFile, mention: Mention): void {
  const { board } = book;
  const { project } = board;
  const goal = goalFor(board, mention);
  if (mention.exists && !goal) return;
  const source = project.source(file.path);
  const string = source && stringAt(source, mention);
  if (!string) {
    if (MARKUP.test(file.path) && !isCommentedOut(file.text, mention.offset))
      return accountForMarkup(book, file, mention);
    // A file that does not parse is reported as skipped.
    return book.hintAtText(mention);
  }
  const name = project.workspace.relative(file.path);
  const isRecord = isRecordCode(name) || (isRecordFile(name) && isInRow(string)) || isDated(wrapped(string));
  const row = seededRowOf(file, mention, string);
  if (goal && row && reportSeeded(book, mention, goal, row)) return;
  if (isRecord && !isBesideRequestKeys(wrapped(string))) return;
  if (isCauseOfHold(board, string)) return;
  if (isColumnValue(string) || isFallbackRow(string)) return;
  if (ts.isLiteralTypeNode(string.parent) && !entryOf(string))
    return book.defer(() => followValues(book, mention, string));
  if (SHOWN.test(nameOf(wrapped(string)) ?? "")) return book.hintAtText(mention);
  const page = isWhole(string, mention) ? undefined : pageWith(file, string, mention);
  if (page) return accountForMarkup(book, page, mention);
  if (!isWhole(string, mention)) return accountForPart(book, file, mention, string, goal);

  const isListed = !mention.model && ts.isArrayLiteralExpression(string.parent);
  const isEntry = entryOf(string) !== undefined && !isCalledInTurn(string);
  const isValue = !isEntry && !testWith(string) && !linkAround(string) && !isListed;
  if (isValue && goal) return accountForValue(book, mention, string, goal);
  if (!book.covers(mention)) return;
  const settle = testWith(string) ? settleCondition : settleEntry;
  if (goal) settle(book, mention, goal, (to) => planLeftover(board, string, to));
  else if (isValue) reportUnknown(book, mention);
}

/** The row that a script would write, in SQL or as an object. */
function seededRowOf({ text }: MentioningFile, mention: Mention, string: ts.LiteralLikeNode): SeededRow | undefined {
  if (!isWhole(string, mention)) return sqlRowAt(text.slice(string.pos), mention.offset - string.pos);
  const value = wrapped(string);
  const object = value.parent.parent;
  if (!ts.isObjectLiteralExpression(object)) return undefined;
  const fields = object.properties.map((property) => keyOf(property) ?? "");
  if (fields.includes("messages") || !/model|^value$/i.test(nameOf(value) ?? "")) return undefined;
  const owner = ts.findAncestor(object, (it) => ts.isCallExpression(it) || ts.isVariableDeclaration(it));
  return { table: owner?.getChildAt(0).getText() ?? "", fields };
}

function isCauseOfHold(board: Board, string: ts.Node): boolean {
  const causes = (): Set<unknown> => new Set(board.jobs.flatMap(({ holds }) => holds.map(({ at }) => at)));
  return board.once(board, "causes", causes).has(string);
}

/** In a list or a table of data, as opposed to a constant, a default or an argument. */
function isInRow(string: ts.Node): boolean {
  const literals = (node: ts.Node): ts.Node[] =>
    ts.isStatement(node) || ts.isSourceFile(node) ? [] : [node, ...literals(node.parent)];
  const around = literals(string);
  const isKey = ts.isPropertyAssignment(string.parent) && string.parent.name === string;
  return isKey || around.some(ts.isArrayLiteralExpression) || around.filter(ts.isObjectLiteralExpression).length > 1;
}

/** The id is a piece of a longer string: a sentence, a statement of SQL, or an id that is put together. */
function accountForPart(
  book: Book,
  { text }: MentioningFile,
  mention: Mention,
  string: ts.LiteralLikeNode,
  goal?: Model,
): void {
  const jobs = goal && isLogged(string) ? jobsAround(book.board, string) : [];
  if (goal && jobs.length > 0 && moveLabel(book, mention, goal, jobs)) return;
  const isSetting = /(?:\bDEFAULT\s+|\bmodel\\?["']?\s*[:=]\s*)\\?["']$|--model[ =]$/.test(
    lineBefore(text, mention.offset),
  );
  if (/\s/.test(string.text) && !isSetting) return book.defer(() => followDefault(book, text, mention));
  // The start of an id, in a test for a whole line of models.
  if (testWith(string)) return book.hintAtText(mention);
  const isRowKey = ts.isPropertyAssignment(string.parent) && string.parent.name === string;
  const isListed = !goal && ts.isArrayLiteralExpression(string.parent);
  if (!book.covers(mention) || isRowKey || isListed) return;
  if (!goal) return reportUnknown(book, mention);
  reportUnreached(book, mention, goal);
}

/** Help that says `(default: id)` follows the default that moved in its file. */
function followDefault(book: Book, text: string, mention: Mention): void {
  const saysDefault = /\bdefaults?(?: is| to)?\W{1,3}$/i.test(lineBefore(text, mention.offset));
  const moves = saysDefault ? [...book.moves.values()] : [];
  const to = moves.find((it) => it.mention.path === mention.path && it.mention.id === mention.id)?.to;
  if (to === undefined || !book.move(mention, to, `This text now names the new default, ${to}.`))
    book.hintAtText(mention);
}

function accountForValue(book: Book, mention: Mention, literal: ts.Node, goal: Model): void {
  const { board } = book;
  const repairFor = (to: string): Repair | string => {
    const plan = planLeftover(board, literal, to);
    const [hold] = plan.holds;
    return hold ? `${hold.reason} ${hold.step}` : plan;
  };
  const described = describedBy(board, literal);
  if (described.length > 0 && moveLabel(book, mention, goal, described, repairFor)) return;

  const isOwnersOwn = isEnvLike(mention.path) && !board.project.workspace.isTracked(mention.path);
  const readers = isOwnersOwn ? undefined : readersOfValue(book, mention, literal, goal);
  if (readers) moveDefault(book, mention, goal, readers, repairFor);
  else if (book.covers(mention)) reportUnreached(book, mention, goal);
  if (book.moves.has(mention) && isColumnDefault(literal))
    book.note("review", mention, "This column's default moved. Generate a migration for it, and run that.");
}

/** The requests that must suit the new model for the value to move. Undefined if nothing shows that it should. */
function readersOfValue(book: Book, mention: Mention, literal: ts.Node, goal: Model): Job[] | undefined {
  const { board } = book;
  const destinations = destinationsOf(board, literal);
  if (destinations?.isAgentModel && destinations.requests.length === 0) return [];
  const readers = readersOfLiteral(board, literal);
  if (readers.length > 0) return readers;
  if (!book.covers(mention)) return undefined;
  if (isUnused(literal)) return [];
  if (!destinations) return undefined;

  const open = openReaders(board, mention.path);
  const isTwin = ({ request }: Job): boolean => request.model === mention.model && !request.isFromMenu;
  const kin = destinations.requests.length > 0 ? destinations.requests : board.jobs.filter(isTwin);
  const waiting = kin.filter(({ status }) => status === "held");
  if (waiting.length > 0) return waiting;
  const isOnNewModel = ({ finalId }: Job): boolean => (findModel(finalId ?? "")?.version ?? 0) >= goal.version;
  // A call that also serves other models suits this fallback once one of its requests is on the new model.
  const isOfGoal = ({ finalId }: Job): boolean => findModel(finalId ?? "") === goal;
  if (destinations.requests.some(isOfGoal)) return open;
  if (kin.length === 0) return open.length > 0 && !destinations.isKey ? open : undefined;
  return kin.every(isOnNewModel) ? open : undefined;
}

/** False if the label does not describe requests that were on its model. */
function moveLabel(
  book: Book,
  mention: Mention,
  goal: Model,
  jobs: readonly Job[],
  repairFor?: (to: string) => Repair | string,
): boolean {
  const described = jobs.filter(({ request }) => request.model === mention.model);
  const [first] = described;
  if (!first) return false;
  const moved = described.filter(({ aim }) => aim?.newId !== undefined);
  if (moved.length === 0) {
    book.staying.add(mention);
    return true;
  }
  const to =
    first.request.id === mention.id && first.aim?.newId
      ? first.aim.newId
      : newIdFor(mention.id, goal, book.board.options);
  const repair =
    moved.length === described.length
      ? repairFor?.(to)
      : `Only some of the requests that this describes moved to ${to}. Record the reply's own \`model\` here.`;
  if (typeof repair === "string") book.leave(mention, "review", repair);
  else if (!book.move(mention, to, `This now names ${to}, the model that is called.`, repair)) {
    book.leave(
      mention,
      "review",
      `This says ${mention.id}, but the request that it describes moved. Change it to ${to}.`,
    );
  }
  return true;
}
