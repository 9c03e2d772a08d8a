/** Old ids in the program's code that no request's own edits or findings account for. */
import { findModel, type Model } from "../../claude/models.js";
import { modelMeantBy } from "../../claude/retell.js";
import { THINKING_ROOM } from "../../dialects/intent.js";
import { isCommentedOut } from "../../files/mentions.js";
import { isNullish, isOpaque } from "../../flow/values.js";
import { isEnvLike } from "../../model/secrets.js";
import { isCalledInTurn } from "../../requests/ids/lists.js";
import { isFallbackRow } from "../../requests/ids/lookups.js";
import { entryOf } from "../../requests/ids/menu.js";
import { testWith } from "../../requests/ids/tests.js";
import { ts } from "../../syntax/compiler.js";
import { keyOf, valueOfProperty, wrapped } from "../../syntax/nodes.js";
import type { Board } from "../board.js";
import { linkAround } from "../ids/chains.js";
import { isColumnDefault, isColumnValue } from "../ids/columns.js";
import { planLeftover } from "../ids/leftover.js";
import type { Job } from "../job.js";
import type { Book, Repair } from "./book.js";
import { readersOfLiteral } from "./code-defaults.js";
import { settleCondition, settleEntry } from "./entries.js";
import { isRecordCode, isRecordFile } from "./history.js";
import { accountForPart } from "./id-in-text.js";
import { destinationsOf } from "./inert.js";
import { describedBy, isBesideRequestKeys } from "./labels.js";
import { accountForMarkup, pageWith } from "./markup.js";
import { MARKUP, type Mention, type MentioningFile } from "./mentions.js";
import { moveLabel } from "./move-label.js";
import { askForRoom, goalFor, moveDefault, openReaders, reportUnknown, reportUnreached } from "./readers.js";
import { isDated, isWhole, nameOf, outermostValue, stringAt } from "./roles.js";
import { reportSeeded, sqlRowAt, type SeededRow } from "./seeds.js";
import { followValues } from "./types.js";
import { isUnused } from "./unused.js";

/** Attributes whose text is only shown. */
const SHOWN =
  /^(?:placeholder|title|alt|label|description|hint|example|aria-\w+)$|[a-z](?:Placeholder|Description|Hint|Example)$/;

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

  // A test for another gateway's spelling meets no id that this run writes.
  if (testWith(string) && !modelMeantBy(mention.id)) return book.hintAtText(mention);
  const isListed = !mention.model && ts.isArrayLiteralExpression(string.parent);
  const isEntry = entryOf(string) !== undefined && !isCalledInTurn(string) && !isFallbackOfRouter(board, string);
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

/** OpenRouter sends a request on to the models that its body lists. */
function isFallbackOfRouter(board: Board, string: ts.Node): boolean {
  const property = wrapped(string.parent).parent;
  return keyOf(property) === "models" && board.isPartOfRequest(property.parent);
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

function accountForValue(book: Book, mention: Mention, literal: ts.Node, goal: Model): void {
  const { board } = book;
  const repairFor = (to: string, thinks = goal.thinking.length === 1): Repair | string => {
    const plan = planLeftover(board, literal, to);
    const [hold] = plan.holds;
    if (hold) return `${hold.reason} ${hold.step}`;
    return (thinks ? limitBeside(literal, mention, goal) : undefined) ?? plan;
  };
  const described = describedBy(board, literal);
  if (described.length > 0 && moveLabel(book, mention, goal, described, repairFor)) return;

  const isOwnersOwn = isEnvLike(mention.path) && !board.project.workspace.isTracked(mention.path);
  // Another gateway's spelling does not tell how it writes the new id.
  const readers = isOwnersOwn || !modelMeantBy(mention.id) ? undefined : readersOfValue(book, mention, literal, goal);
  const thinks = goal.thinking.length === 1 || (readers?.some(thinksUnderStoredLimit) ?? false);
  if (readers) moveDefault(book, mention, goal, readers, (to) => repairFor(to, thinks));
  else if (book.covers(mention)) reportUnreached(book, mention, goal);
  if (book.moves.has(mention) && isColumnDefault(literal))
    book.note("review", mention, "This column's default moved. Generate a migration for it, and run that.");
}

/** With no id in sight, the request gets no setting that turns thinking off. */
function thinksUnderStoredLimit({ request, settings, aim }: Job): boolean {
  const staysForced = request.alwaysForced && !aim?.unforce;
  const isLeftOn = !staysForced && !settings.has("thinking") && request.field("thinking").some(isNullish);
  return request.id === undefined && isLeftOn && request.field("maxTokens").some(isOpaque);
}

/** Thinking would use up a small limit that is kept with the id. */
function limitBeside(literal: ts.Node, { model }: Mention, goal: Model): string | undefined {
  const value = outermostValue(literal);
  if (!isBesideRequestKeys(value) || model?.thinksByDefault) return undefined;
  const tight = (value.parent.parent as ts.ObjectLiteralExpression).properties.find(
    (it) =>
      /^max_?(?:output_?)?tokens$/i.test(keyOf(it) ?? "") && Number(valueOfProperty(it)?.getText()) < THINKING_ROOM,
  );
  return tight && askForRoom(goal, keyOf(tight) ?? "", Number(valueOfProperty(tight)?.getText()));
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
