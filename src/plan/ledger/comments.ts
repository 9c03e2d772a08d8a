/** A comment beside an id that moved, if it names the old model, now names the new one. */
import { DISPLAY_NAME, MODEL_ID, modelIn } from "../../claude/model-names.js";
import { findModel } from "../../claude/models.js";
import { retell, tellsMore } from "../../claude/retell.js";
import { lineAfter, lineBefore } from "../../files/mentions.js";
import type { Splice } from "../../model/result.js";
import type { Book, Move } from "./book.js";
import type { MentioningFile } from "./mentions.js";

const COMMENT_LINE = /^\s*(?:\/\/|\/\*|\*|#\s)/;
const TRAILING = /\s(?:\/\/|\/\*|#\s)/;

export function updateComments(book: Book, { path, text }: MentioningFile, { mention, to }: Move): void {
  const [from, goal] = [mention.model, findModel(to)];
  if (!from || !goal) return;
  for (const { start, end } of [commentAbove(text, mention.offset), commentAfter(text, mention.end)]) {
    const comment = text.slice(start, end);
    const names = [...comment.matchAll(MODEL_ID), ...comment.matchAll(DISPLAY_NAME)];
    const [first] = names;
    if (!first || tellsMore(comment) || names.some(([name]) => modelIn(name) !== from)) continue;
    const edits = lineEdits(comment, start, (line) => retell(line, from, goal)).filter(
      (edit) => !book.survey.isEdited(path, edit.start),
    );
    if (edits.length === 0) continue;
    const textEdits = edits.map((edit) => ({ ...edit, path }));
    if (book.fix({ path, offset: start + first.index }, `This comment now names ${to}.`, { textEdits })) {
      book.retold.push({ path, start, end });
    }
  }
}

function commentAbove(text: string, offset: number): { start: number; end: number } {
  const end = offset - lineBefore(text, offset).length;
  let start = end;
  while (start > 0 && COMMENT_LINE.test(lineBefore(text, start - 1))) start -= lineBefore(text, start - 1).length + 1;
  return { start, end };
}

function commentAfter(text: string, offset: number): { start: number; end: number } {
  const rest = lineAfter(text, offset);
  const start = rest.search(TRAILING);
  // An odd number of quotes before it, besides the id's own, puts it inside a string.
  const isInString = (rest.slice(1, start).match(/["'`]/g)?.length ?? 0) % 2 === 1;
  return start < 0 || isInString
    ? { start: offset, end: offset }
    : { start: offset + start, end: offset + rest.length };
}

/** For each line that changes, the part of it that does. */
function lineEdits(comment: string, offset: number, change: (line: string) => string): Splice[] {
  return [...comment.matchAll(/[^\r\n]+/g)].flatMap(({ 0: line, index }) => {
    const changed = change(line);
    if (changed === line) return [];
    let same = 0;
    while (line[same] === changed[same]) same++;
    return { start: offset + index + same, end: offset + index + line.length, text: changed.slice(same) };
  });
}
