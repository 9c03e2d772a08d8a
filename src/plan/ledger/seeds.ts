/** An id that a seed or a migration puts in the database is no history: the program reads it back. */
import { dirname } from "node:path";
import type { Model } from "../../claude/models.js";
import { newIdFor } from "../../requests/ids/new-id.js";
import type { Book } from "./book.js";
import { isMigrationFile, isSeedFile } from "./history.js";
import { mentioningFiles, type Mention } from "./mentions.js";
import { goalFor, openReaders } from "./readers.js";

/** The table, and the columns or keys, of the row that holds an id. */
export interface SeededRow {
  table: string;
  fields: readonly string[];
}

const TABLE_OF_PAST_CALLS = /usage|log|audit|history|message|runs?\b|event|trace|result|generation/i;
const FIELD_OF_PAST_CALL = /^(?:input|output|prompt|completion|total)_?tokens$|^tokens|latency|duration|^response$/i;
const PRICE_TABLE = /pric|cost|rates?\b/i;
const SQL_WRITE =
  /\b(?:INSERT\s+(?:OR\s+\w+\s+)?INTO|(?<!DO\s+|ON\s+)UPDATE|(?:CREATE|ALTER)\s+TABLE(?:\s+IF(?:\s+NOT)?\s+EXISTS)?)\s+([\w."`]+)\s*(?:\(([\w\s,"`]*)\))?/gi;
/** In a condition, the id picks the rows that change. */
const SQL_CONDITION = /\b(?:WHERE|WHEN|CHECK|ENUM)\b[^;]{0,300}(?:=|\bLIKE|\([^)]*)\s*'[\w%-]*$/i;

export function isSqlCondition(text: string, offset: number): boolean {
  return SQL_CONDITION.test(text.slice(Math.max(0, offset - 400), offset));
}

/** Undefined unless the statement around the offset writes the id. */
export function sqlRowAt(text: string, offset: number): SeededRow | undefined {
  const before = text.slice(0, offset);
  const isValue = /['"]$/.test(before);
  const write = [...before.matchAll(SQL_WRITE)].at(-1);
  if (!write || !isValue || isSqlCondition(before.slice(write.index), offset - write.index)) return undefined;
  return { table: write[1] ?? "", fields: write[2]?.match(/\w+/g) ?? [] };
}

/** Whether a later migration names a model of the family that need not move. */
function isSuperseded({ board }: Book, mention: Mention): boolean {
  const home = (path: string): string => /^.*migrations?(?=[\\/])/i.exec(path)?.[0] ?? dirname(path);
  const later = mentioningFiles(board.project).filter(
    ({ path }) => path >= mention.path && home(path) === home(mention.path),
  );
  const isCurrent = (it: Mention): boolean => it.model?.family === mention.model?.family && !goalFor(board, it);
  return later.some(({ mentions }) => mentions.some(isCurrent));
}

/** False if the row only records the past, or nothing would read it. */
export function reportSeeded(book: Book, mention: Mention, goal: Model, { table, fields }: SeededRow): boolean {
  const { board } = book;
  const file = board.fileOf(mention);
  const isMigration = isMigrationFile(file);
  if (!book.covers(mention) || !(isMigration || isSeedFile(file)) || board.project.isTest(mention.path)) return false;
  const isPrice = PRICE_TABLE.test(table) && !fields.some((field) => FIELD_OF_PAST_CALL.test(field));
  const isPast =
    TABLE_OF_PAST_CALLS.test(table.replace(/blog|catalog/i, "")) || fields.some((it) => FIELD_OF_PAST_CALL.test(it));
  const isRead = isPrice ? book.inUse.has(goal) : !isPast && openReaders(board, mention.path).length > 0;
  if (!isRead || ((isMigration || isPrice) && isSuperseded(book, mention))) return false;

  const to = newIdFor(mention.id, goal, board.options);
  const how = isMigration ? "in a new migration" : "here and in the database";
  const message = isPrice
    ? `The database has prices for older models, and none for ${to}. Add its row ${how}.`
    : `This stores ${mention.id} in the database, where a request may read it. Change it to ${to} ${how}.`;
  // One new migration answers for all earlier ones.
  const first = isMigration ? board.once(board, message, () => mention) : mention;
  book.note("review", first, message);
  return true;
}
