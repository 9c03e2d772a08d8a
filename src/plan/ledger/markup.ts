/** Old ids in HTML and in the templates of components. */
import { retell } from "../../claude/retell.js";
import { lineAfter, lineBefore } from "../../files/mentions.js";
import type { TextEdit } from "../../model/text-edit.js";
import { following } from "../ids/following.js";
import { RULE, type Book } from "./book.js";
import { settleEntry, type EntryPlan } from "./entries.js";
import type { Mention, MentioningFile } from "./mentions.js";
import { goalFor, reportUnreached } from "./readers.js";

const OPTION_START = /^\s*<([\w-]*(?:[Oo]ption|[Ii]tem))\b[^<>]*\bvalue=["']$/;
const SHOWN = /\b(?:placeholder|title|alt|content|aria-\w+)=["'][^"']*$/;

export function accountForMarkup(book: Book, file: MentioningFile, mention: Mention): void {
  const goal = goalFor(book.board, mention);
  if (!goal || !book.covers(mention)) return;
  const before = lineBefore(file.text, mention.offset);
  if (OPTION_START.test(before)) return settleEntry(book, mention, goal, (to) => newOption(book, file, mention, to));
  const isValue = /["'`]$/.test(before) && !SHOWN.test(before);
  if (isValue) reportUnreached(book, mention, goal);
  else book.hintAtText(mention);
}

/** A copy of the family's first option, above it. It takes over `selected`, as the first of a list does by itself. */
function newOption(
  { board }: Book,
  { path, text, mentions }: MentioningFile,
  mention: Mention,
  to: string,
): EntryPlan | undefined {
  const { model, offset, end } = mention;
  const goal = goalFor(board, mention);
  const isOption = (it: Mention): boolean => OPTION_START.test(lineBefore(text, it.offset));
  const first = mentions.find((it) => it.model?.family === model?.family && isOption(it));
  const plan: EntryPlan = { ...following(), kind: "entry", isSettled: first !== mention };
  if (plan.isSettled) return plan;

  const [before, after] = [lineBefore(text, offset), lineAfter(text, end)];
  const tag = OPTION_START.exec(before)?.[1];
  if (!model || !goal || !after.trimEnd().endsWith(`</${tag}>`) || after.includes("$")) return undefined;
  const start = offset - before.length;
  const lineEnd = end + after.length;
  const eol = text[lineEnd] === "\r" ? "\r\n" : "\n";
  const line = retell(before, model, goal) + to + retell(after, model, goal);
  const textEdits: TextEdit[] = [{ path, start, end: start, text: line + eol }];
  const selected = /\sselected(?:=["']\w*["'])?(?=[\s>])/.exec(text.slice(start, lineEnd));
  if (selected)
    textEdits.push({ path, start: start + selected.index, end: start + selected.index + selected[0].length, text: "" });
  return {
    ...plan,
    textEdits,
    notes: [{ rule: RULE, status: "fixed", at: mention, message: `Added ${to} to this list.` }],
  };
}
