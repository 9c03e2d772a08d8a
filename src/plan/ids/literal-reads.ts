/** Counters and caches that the program fills under the id, and reads back by writing that id out. */
import { holdOf } from "../../dialects/hold.js";
import { replaceString } from "../../edits/edit.js";
import { tablesAt, tableSearchedFor } from "../../requests/ids/lookups.js";
import { wordsForTables } from "../../requests/ids/mentions.js";
import type { Move } from "../../requests/ids/move.js";
import { rowAround, textOfKey } from "../../requests/ids/rows.js";
import type { Lookup } from "../../requests/ids/uses.js";
import type { ts } from "../../syntax/compiler.js";
import { contains, wrapped } from "../../syntax/nodes.js";
import { sourceOf } from "../../syntax/source.js";
import type { Board } from "../board.js";
import { fixed, following, joined, type Following } from "./following.js";

export function followLiteralReads(board: Board, lookup: Lookup, move: Move): Following {
  const { from, to, among } = lookup;
  const words = wordsForTables(board.project, move.model, among).filter((word) => textOfKey(word) === from);
  // A table that is written with an entry for the old id keeps it.
  const filled = among.filter((table) => !words.some((word) => contains(table, word)));
  const isRead = (word: ts.Node): boolean => {
    const table = rowAround(word) ? undefined : tableSearchedFor(wrapped(word));
    return table !== undefined && tablesAt(table).some((it) => filled.includes(it));
  };
  const reads = words.filter((word) => !board.project.isTest(sourceOf(word).path) && isRead(word));
  if (from === to || reads.length === 0) return following();
  const isStillSent = board.jobs.some(({ finalId, request }) => finalId === move.from && !request.isFromMenu);
  if (isStillSent) return following({ holds: reads.map((read) => holdOf("read-by-old-id", read, lookup)) });
  const message = `This now reads what is kept under ${to}.`;
  return joined(reads.map((read) => fixed(read, message, [replaceString(read, to)])));
}
