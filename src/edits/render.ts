import type { ts } from "../syntax/compiler.js";
import { remember } from "../model/remember.js";
import type { Splice } from "../model/result.js";
import { countBefore } from "../model/search.js";
import type { Edit } from "./edit.js";
import { spliceList } from "./lists.js";
import { removeOrphans } from "./orphans.js";

function identityOf(edit: Edit): string {
  if (edit.kind === "splice") return `${edit.start},${edit.end},${edit.text}`;
  return `${edit.kind},${edit.at.pos},${edit.at.end},${edit.kind === "add" ? edit.code : ""}`;
}

/** The splices for one file's edits, in order. Edits that contradict each other are returned as `conflicts`. */
export function renderEdits(all: readonly Edit[]): { splices: Splice[]; conflicts: ts.Node[] } {
  const edits = [...new Map(all.map((edit) => [identityOf(edit), edit])).values()];
  const byList = new Map<ts.Node, Edit[]>();
  const plain: Edit[] = [];
  for (const edit of [...edits, ...removeOrphans(edits)]) {
    if (edit.kind === "splice") plain.push(edit);
    else remember(byList, edit.kind === "add" ? edit.at : edit.at.parent, () => []).push(edit);
  }
  const sorted = [...plain, ...[...byList].flatMap(([list, changes]) => spliceList(list, changes))]
    .filter((edit) => edit.kind === "splice")
    .sort(
      (a, b) =>
        a.start - b.start || Number(a.end > a.start) - Number(b.end > b.start) || b.end - a.end || a.order - b.order,
    );

  const splices: Splice[] = [];
  const conflicts: ts.Node[] = [];
  const carried = new Set<Edit>();
  const textOf = (edit: (typeof sorted)[number]): string => {
    if (!edit.carries) return edit.text;
    const [from, to] = [edit.carries.getStart(), edit.carries.end];
    const inner = sorted.slice(
      countBefore(sorted, ({ start }) => start <= from),
      countBefore(sorted, ({ start }) => start < to),
    );
    for (const it of inner) carried.add(it);
    const shifted = inner.map(({ start, end, text }) => ({ start: start - from, end: end - from, text }));
    return edit.text.split("\0").join(applySplices(edit.carries.getText(), shifted));
  };
  for (const edit of sorted) {
    if (carried.has(edit)) continue;
    const { at, start, end } = edit;
    const text = textOf(edit);
    const previous = splices.at(-1);
    if (!previous || start >= previous.end) splices.push({ start, end, text });
    else if (!previous.text && !text) previous.end = Math.max(previous.end, end);
    // An edit within code that another one removes has nothing left to do.
    else if (end > previous.end || previous.text) conflicts.push(at);
  }
  return { splices, conflicts };
}

export function applySplices(text: string, splices: readonly Splice[]): string {
  const pieces = splices.map((splice, index) => text.slice(splices[index - 1]?.end ?? 0, splice.start) + splice.text);
  return pieces.join("") + text.slice(splices.at(-1)?.end ?? 0);
}
