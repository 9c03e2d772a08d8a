/** A type that admits one old id and nothing else follows the values that it describes. */
import { stringCode } from "../../edits/code.js";
import { append, replaceString } from "../../edits/edit.js";
import { ts } from "../../syntax/compiler.js";
import { contains } from "../../syntax/nodes.js";
import type { Book } from "./book.js";
import { mentioningFiles, type Mention } from "./mentions.js";
import { filesReaching } from "./reach.js";
import { stringAt } from "./roles.js";

export function followValues(book: Book, mention: Mention, literal: ts.Node): void {
  const { board, survey } = book;
  const type = literal.parent;
  const isTouched = [literal.getStart(), literal.end].some((offset) => survey.isEdited(mention.path, offset));
  if (isTouched || book.code.some(({ at }) => contains(type, at))) return;
  const users = filesReaching(board.project, mention.path);
  const twins = mentioningFiles(board.project)
    .filter(({ path }) => users.has(path))
    .flatMap(({ mentions }) => mentions.filter(({ id }) => id === mention.id));
  const to = twins.map((it) => book.moves.get(it)?.to).find(Boolean);
  if (to === undefined) return book.hintAtText(mention);

  const isValue = (it: Mention): boolean => {
    const source = board.project.source(it.path);
    const string = source && stringAt(source, it);
    return string?.text === it.id && !ts.isLiteralTypeNode(string.parent);
  };
  const isStillUsed = twins.some((it) => !book.moves.has(it) && isValue(it));
  // In `"id"[]` a union would need parentheses.
  const wider = ts.isArrayTypeNode(type.parent) ? undefined : append(literal, ` | ${stringCode(to, literal)}`);
  const edit = isStillUsed ? wider : replaceString(literal, to);
  if (edit && book.fix(mention, `This type now admits ${to}.`, { edits: [edit] })) return;
  book.note("review", mention, `Values of this type moved to ${to}. Add it to the type.`);
}
