/** Old ids inside longer strings. */
import type { Model } from "../../claude/models.js";
import { lineBefore } from "../../files/mentions.js";
import { testWith } from "../../requests/ids/tests.js";
import { isLogged } from "../../requests/replies/logging.js";
import { ts } from "../../syntax/compiler.js";
import { statementOf } from "../../syntax/nodes.js";
import type { Book } from "./book.js";
import { jobsAround } from "./labels.js";
import type { Mention, MentioningFile } from "./mentions.js";
import { moveLabel } from "./move-label.js";
import { reportUnknown, reportUnreached } from "./readers.js";

/** A line of a YAML or env file that the program writes. */
const SETTING_LINE = /^\s*(?:- |export )?\w*model(?:_?(?:id|name))?(?:: |=)$/i;
const SQL = /\bINSERT\b[^]*\bINTO\b|\bUPDATE\b[^]*\bSET\b|\bSELECT\b[^]*\bFROM\b/i;

/** The id is a piece of a longer string: a sentence, a statement of SQL, or an id that is put together. */
export function accountForPart(
  book: Book,
  { text }: MentioningFile,
  mention: Mention,
  string: ts.LiteralLikeNode,
  goal?: Model,
): void {
  const jobs = goal && isLogged(string) ? jobsAround(book.board, string) : [];
  if (goal && jobs.length > 0 && moveLabel(book, mention, goal, jobs)) return;
  if (goal && isQuotedInSql(text, mention, string)) return accountForSql(book, mention, string, goal);
  if (goal && SETTING_LINE.test(lineBefore(text, mention.offset)))
    return book.defer(
      () => followTwin(book, mention) || (book.covers(mention) && reportUnreached(book, mention, goal)),
    );
  const isSetting = /(?:\bDEFAULT\s+|\bmodel\\?["']?\s*[:=]\s*)\\?["']$|--model[ =]$/.test(
    lineBefore(text, mention.offset),
  );
  if (/\s/.test(string.text) && (!isSetting || isLogged(string)))
    return book.defer(() => followDefault(book, text, mention));
  // The start of an id, in a test for a whole line of models.
  if (testWith(string)) return book.hintAtText(mention);
  const isRowKey = ts.isPropertyAssignment(string.parent) && string.parent.name === string;
  const isListed = !goal && ts.isArrayLiteralExpression(string.parent);
  if (!book.covers(mention) || isRowKey || isListed) return;
  if (!goal) return reportUnknown(book, mention);
  reportUnreached(book, mention, goal);
}

/** Help that says `(default: id)`. */
function followDefault(book: Book, text: string, mention: Mention): void {
  const saysDefault = /\bdefaults?(?: is| to)?\W{1,3}$/i.test(lineBefore(text, mention.offset));
  if (!saysDefault || !followTwin(book, mention)) book.hintAtText(mention);
}

/** Moves the id if the same one moved as a value in its file. */
function followTwin(book: Book, mention: Mention): boolean {
  const to = [...book.moves.values()].find(
    (it) => it.mention.path === mention.path && it.mention.id === mention.id,
  )?.to;
  return to !== undefined && book.move(mention, to, `This text now names the new default, ${to}.`);
}

function isQuotedInSql(text: string, { offset, end }: Mention, string: ts.Node): boolean {
  return text[offset - 1] === "'" && text[end] === "'" && SQL.test(statementOf(string)?.getText() ?? "");
}

/** A row that is written after a call names its model. Any other statement is the owner's to judge. */
function accountForSql(book: Book, mention: Mention, string: ts.Node, goal: Model): void {
  const { board } = book;
  const jobs = /\bINSERT\b/i.test(statementOf(string)?.getText() ?? "") ? jobsAround(board, string) : [];
  if (jobs.length > 0 && moveLabel(book, mention, goal, jobs)) return;
  if (book.covers(mention)) reportUnreached(book, mention, goal);
}
