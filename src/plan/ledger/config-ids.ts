/** Old ids in configuration, infrastructure code and scripts. */
import { basename } from "node:path";
import type { Model } from "../../claude/models.js";
import { THINKING_ROOM } from "../../dialects/intent.js";
import { isPrivate } from "../../files/config/files.js";
import { isOpaque } from "../../flow/values.js";
import { quoted } from "../../model/names.js";
import { newIdFor } from "../../requests/ids/new-id.js";
import { callTaking } from "../../syntax/nodes.js";
import { addDataRow } from "../ids/data-rows.js";
import { planJsonRow, type Leftover } from "../ids/leftover.js";
import type { Job } from "../job.js";
import type { Book, Repair } from "./book.js";
import { mayBeHanded, nameKey, reads, VARIABLE, wordsIn, type Stored } from "./defaults.js";
import { settleEntry } from "./entries.js";
import { isRecordFile, isSeedFile, isTimeKey } from "./history.js";
import type { Mention } from "./mentions.js";
import { askForRoom, goalFor, moveDefault, openReaders, reportUnknown, reportUnreached } from "./readers.js";
import { SETTING_WORD } from "./rejected.js";
import { outermostValue, stringAt } from "./roles.js";
import { isSqlCondition, reportSeeded, sqlRowAt, type SeededRow } from "./seeds.js";
import { otherProgramReading, reportStoredSampling } from "./stored-neighbours.js";
import { pricesBeside } from "./stored-prices.js";
import { repairOfStored } from "./stored-uses.js";

const CHOICES = /^(?:options|enum|choices)$|^(?:allowed|available|supported)/i;

const CATALOGUE =
  "This file lists many models, old ones among them, and no request that was found reads it. Replace them with the 5.5 models; if they must stay, leave the file out of the given paths.";
/** They choose the model of a developer's tool, not the program's. */
const CLAUDE_CODE_SETTINGS = /[\\/]\.claude[\\/]settings[\w.]*\.json$/;
const CATALOGUE_SIZE = 8;

export function accountForStored(book: Book, stored: Stored): void {
  const { board } = book;
  const { project } = board;
  const { mention, role, file } = stored;
  const goal = goalFor(board, mention);
  if (mention.exists && !goal) return reportStoredSampling(book, stored);
  // The program that wrote a result also names its file and its keys, as one that reads its settings would.
  if (isDatedRecord(book, stored)) return;
  const readers = board.jobs.filter(({ request }) => reads(project, request, stored));
  if (readers.length === 0 && !project.workspace.includes(file.path)) return;
  if (isPrivate(project.workspace, file.path)) return reportByKey(book, stored, goal, readers);

  const isSample = role === "comment" && file.format === "env" && readers.length > 0;
  if ((role === "comment" && !isSample) || role === "prose") return book.hintAtText(mention);
  if (readers.length === 0 && CLAUDE_CODE_SETTINGS.test(file.path)) return book.hintAtText(mention);
  const row = readers.length === 0 ? seededRowOf(stored) : undefined;
  if (goal && row && reportSeeded(book, mention, goal, row)) return;
  if (readers.length === 0 && isRecord(book, stored)) return;
  if (file.path.endsWith(".sql") && isSqlCondition(file.text, mention.offset)) return book.hintAtText(mention);
  if (!goal) return role === "value" ? reportLeft(book, stored) : undefined;
  if (role === "entry")
    return settleEntry(
      book,
      mention,
      goal,
      (to) => planJsonRow(board, file.path, mention.offset, to) ?? planDataRow(book, stored, goal, to),
    );
  if (readers.length > 0) return moveStored(book, stored, goal, readers);
  if (isPlainScriptRequest(stored)) return moveDefault(book, mention, goal, []);
  const passers = openReaders(board, file.path);
  const isHandedOver = isFormDefault(stored) || passers.some(({ request }) => mayBeHanded(project, request, stored));
  if (passers.length > 0 && isHandedOver) moveStored(book, stored, goal, passers);
  else book.defer(() => followCode(book, stored, goal));
}

/** A variable that no request is seen to read goes where its default in the code has gone. */
function followCode(book: Book, stored: Stored, goal: Model): void {
  const variable = stored.keys.at(-1) ?? "";
  const isItsDefault = (it: Mention): boolean => {
    const source = it.model === stored.mention.model ? book.board.project.source(it.path) : undefined;
    const string = source && stringAt(source, it);
    const value = string && outermostValue(string);
    return value !== undefined && (callTaking(value) ?? value).getText().split(/\W+/).includes(variable);
  };
  const { workspace } = book.board.project;
  const defaults = VARIABLE.test(variable) ? [...book.readers].filter(([it]) => workspace.isSource(it.path)) : [];
  const [, readers] = defaults.find(([it]) => isItsDefault(it)) ?? [];
  if (readers) moveStored(book, stored, goal, readers);
  else reportLeft(book, stored, goal);
}

function seededRowOf({ file, mention, keys, siblings, role }: Stored): SeededRow | undefined {
  if (file.path.endsWith(".sql")) return sqlRowAt(file.text, mention.offset);
  return role === "value"
    ? { table: [basename(file.path), ...keys.slice(0, -1)].join(" "), fields: siblings }
    : undefined;
}

/** A catalogue of models is one thing to look at, not one for each id. */
function reportLeft(book: Book, { mention, file }: Stored, goal?: Model): void {
  const ids = book.board.once(file, "ids", () => new Set(file.mentions.map(({ id }) => id)));
  if (ids.size >= CATALOGUE_SIZE) book.leave(mention, "review", CATALOGUE);
  else if (goal) reportUnreached(book, mention, goal);
  else reportUnknown(book, mention);
}

/** Only a table of figures or a list to choose from grows: another list, such as a matrix of jobs, may be run through. */
function planDataRow({ board }: Book, { mention, keys }: Stored, goal: Model, to: string): Leftover | undefined {
  const plan = mention.model && addDataRow(board, mention, { from: mention.id, to, model: mention.model, goal });
  if (!plan || (plan.figures.length === 0 && !CHOICES.test(keys.at(-1) ?? ""))) return undefined;
  const isSettled = board.jobs.some(({ textEdits }) => textEdits.some(({ edit }) => plan.textEdits.includes(edit)));
  return { ...plan, kind: "entry", isSettled };
}

/** The names under which a request reads a limit that is set at run time, if it thinks once its model does. */
function limitNamesOf({ request, settings }: Job): string[] {
  if (settings.has("thinking") || request.sent("thinking").length > 0) return [];
  const limits = request.sent("maxTokens").filter(isOpaque);
  return wordsIn(limits).map(nameKey);
}

/** A stored limit is never overridden, so an id whose successor starts to think waits until there is room. */
function lackOfRoom({ mention, config }: Stored, goal: Model, readers: readonly Job[]): string | undefined {
  const startsThinking = goal.thinksByDefault && mention.model?.thinksByDefault === false;
  const names = new Set(startsThinking ? readers.flatMap(limitNamesOf) : []);
  const numbers = names.size > 0 ? config.numbersGoingWith(mention.offset) : [];
  const tight = numbers.find(([key, limit]) => names.has(nameKey(key)) && limit < THINKING_ROOM);
  return tight && askForRoom(goal, ...tight);
}

function moveStored(book: Book, stored: Stored, goal: Model, readers: readonly Job[]): void {
  const { mention } = stored;
  const repairFor = (to: string): Repair | string => {
    const move = { from: mention.id, to, model: mention.model ?? goal, goal };
    const prices =
      otherProgramReading(book.board, stored, to) ?? lackOfRoom(stored, goal, readers) ?? pricesBeside(stored, move);
    return typeof prices === "string" ? prices : repairOfStored(book.board, stored, readers, move, prices);
  };
  moveDefault(book, mention, goal, readers, repairFor);
}

function isRecord({ board: { project } }: Book, { file, siblings }: Stored): boolean {
  return isRecordFile(project.workspace.relative(file.path)) || project.isTest(file.path) || siblings.some(isTimeKey);
}

function isDatedRecord({ board: { project } }: Book, { file, siblings }: Stored): boolean {
  const name = project.workspace.relative(file.path);
  return file.format === "json" && isRecordFile(name) && !isSeedFile(name) && siblings.some(isTimeKey);
}

/** The preset answer in a schema of inputs, which a platform hands to the program. */
function isFormDefault({ file, siblings }: Stored): boolean {
  return file.format === "json" && siblings.includes("default") && siblings.includes("type");
}

/** A `curl` of the API that sets nothing rejected, reads no block by position, and already gets thinking blocks. */
function isPlainScriptRequest({ file: { text }, keys, mention }: Stored): boolean {
  const isRequest = keys.at(-1) === "model" && text.includes("api.anthropic.com/v1/messages");
  if (!isRequest) return false;
  const code = text.replace(/^\s*#.*/gm, "");
  const isPlain = !SETTING_WORD.test(code) && !/content\W{0,3}\[0\]|\bassistant\b/.test(code);
  return isPlain && mention.model?.thinksByDefault === true;
}

/** Not even the id is quoted. */
function reportByKey(book: Book, stored: Stored, goal: Model | undefined, readers: readonly Job[]): void {
  const { mention, role, keys, file } = stored;
  if (role !== "value" || (readers.length === 0 && isRecord(book, stored))) return;
  const name = book.board.project.workspace.relative(file.path);
  const key = /^[\w.-]{1,60}$/.test(keys.at(-1) ?? "") ? quoted(keys.at(-1) ?? "") : "A value";
  const isWaiting = readers.some(({ status }) => status === "held" || status === "ignored");
  const to = goal && newIdFor(mention.id, goal, book.board.options, readers[0]?.request.sink);
  const step = to ? `Set it to ${to}${isWaiting ? " once its requests are migrated" : ""}.` : "Check its spelling.";
  const message = `${key} in ${name} names ${goal ? "an old" : "an unknown"} model, and that file is never written. ${step}`;
  book.leave(mention, isWaiting ? "hint" : "review", message);
}
