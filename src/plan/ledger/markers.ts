/** A marker in the code is work that is left, whichever run wrote it. */
import type { Note } from "../../dialects/note.js";
import { lineAfter, lineBefore } from "../../files/mentions.js";
import { spotOf } from "../../syntax/place.js";
import type { Board } from "../board.js";
import { HOLD_MARKER } from "../markers.js";
import { RULE } from "./book.js";

const MARKER = /\/\/ TODO\(tool-migrate\):/g;

/** One review item for each marker that no finding of this run stands for. A hold's marker goes when its hold does. */
export function leftMarkers(board: Board, said: readonly Note[], candidates: readonly string[]): Note[] {
  const { workspace } = board.project;
  const marked = candidates.filter((path) => workspace.raw(path).includes("TODO(tool-migrate)"));
  if (!board.runs(RULE) || marked.length === 0) return [];
  const current = new Set(said.flatMap(({ at, marker }) => (marker ? `${spotOf(at).path}\0${marker}` : [])));
  return marked
    .filter((path) => workspace.includes(path))
    .flatMap((path) => {
      const text = workspace.text(path) ?? "";
      return [...text.matchAll(MARKER)].flatMap(({ 0: prefix, index: offset }): Note[] => {
        const comment = lineAfter(text, offset);
        const isCurrent = current.has(`${path}\0${comment.slice(prefix.length).trim()}`);
        const isQuoted = /["'`]$/.test(lineBefore(text, offset));
        const at = { path, offset };
        if (isCurrent || isQuoted || comment.startsWith(HOLD_MARKER) || board.isIgnored(at, RULE)) return [];
        return [
          { rule: RULE, status: "review", at, message: "A marker is left here. Do what it says, then delete it." },
        ];
      });
    });
}
