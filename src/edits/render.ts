import { remember } from "../model/remember.js";
import type { Splice } from "../model/result.js";
import { countBefore } from "../model/search.js";
import type { ts } from "../syntax/compiler.js";
import { keyOf } from "../syntax/nodes.js";
import { sourceOf } from "../syntax/source.js";
import { linesLeavingWith } from "./comments.js";
import { splice, type Edit } from "./edit.js";
import { spliceList } from "./lists.js";
import { removeOrphans } from "./orphans.js";
import { applySplices, shifted } from "./splices.js";

type SpliceEdit = Extract<Edit, { kind: "splice" }>;

function identityOf(edit: Edit): string {
  if (edit.kind === "splice") return `${edit.start},${edit.end},${edit.text}`;
  return `${edit.kind},${edit.at.pos},${edit.at.end},${edit.kind === "add" ? edit.code : ""}`;
}

function asSplices(edits: readonly Edit[]): SpliceEdit[] {
  const byList = new Map<ts.Node, Edit[]>();
  for (const edit of edits) {
    if (edit.kind !== "splice") remember(byList, edit.kind === "add" ? edit.at : edit.at.parent, () => []).push(edit);
  }
  const ofLists = [...byList].flatMap(([list, changes]) => spliceList(list, changes));
  return [...edits, ...ofLists].filter((edit) => edit.kind === "splice");
}

/** Widens each removal to the whole lines of its node and of the comments that leave with it. */
function withComments(splices: readonly SpliceEdit[], edits: readonly Edit[]): SpliceEdit[] {
  const removed = new Set(splices.flatMap(({ at, removes }) => (removes ? at : [])));
  const additions = edits.filter((edit) => edit.kind === "add");
  // The name that leaves a tool choice lives on in the prompt.
  const comesBack = (node: ts.Node): boolean =>
    keyOf(node) === "name" ||
    additions.some(({ at, code }) => at === node.parent && code.split(/\W+/).includes(keyOf(node) ?? "\0"));
  return splices.map((edit) => {
    const lines = edit.removes && !comesBack(edit.at) ? linesLeavingWith(edit.at, removed) : undefined;
    return lines ? (splice(edit.at, lines.start, lines.end, "") as SpliceEdit) : edit;
  });
}

function inOrder(a: SpliceEdit, b: SpliceEdit): number {
  return a.start - b.start || Number(a.end > a.start) - Number(b.end > b.start) || b.end - a.end || a.order - b.order;
}

/** Writes each carried node, with the edits inside it, into the text that carries it. */
function withCarried(sorted: readonly SpliceEdit[]): SpliceEdit[] {
  const carried = new Set<Edit>();
  const filled = sorted.map((edit) => {
    if (!edit.carries) return edit;
    const [from, to] = [edit.carries.getStart(), edit.carries.end];
    const inner = sorted.slice(
      countBefore(sorted, ({ start }) => start <= from),
      countBefore(sorted, ({ start }) => start < to),
    );
    for (const it of inner) carried.add(it);
    const code = applySplices(edit.carries.getText(), shifted(inner, -from));
    return { ...edit, text: edit.text.split("\0").join(code) };
  });
  return filled.filter((edit) => !carried.has(edit));
}

/** Removed lines must not leave two blank lines together, or one at either end of a block. */
function withoutStrayBlank(text: string, splices: readonly Splice[], index: number): Splice {
  const removal = splices[index] as Splice;
  const { start, end } = removal;
  const before = text.slice(Math.max(splices[index - 1]?.end ?? 0, start - 4), start);
  const after = text.slice(end, Math.min(splices[index + 1]?.start ?? Infinity, end + 200));
  const isAtTop = /^\uFEFF?$/.test(text.slice(0, Math.min(start, 2)));
  if (removal.text || text[end - 1] !== "\n") return removal;
  const [blankAfter] = /^\r?\n/.exec(after) ?? [];
  if (blankAfter && (isAtTop || /[\n{[(]\r?\n$/.test(before))) return { ...removal, end: end + blankAfter.length };
  const [blankBefore] = /(?<=\n)\r?\n$/.exec(before) ?? [];
  const isAtBottom = end === text.length || /^[ \t]*[}\])]/.test(after);
  return blankBefore && isAtBottom ? { ...removal, start: start - blankBefore.length } : removal;
}

/** The splices for one file's edits, in order. Edits that contradict each other are returned as `conflicts`. */
export function renderEdits(all: readonly Edit[]): { splices: Splice[]; conflicts: ts.Node[] } {
  const asked = [...new Map(all.map((edit) => [identityOf(edit), edit])).values()];
  const edits = [...asked, ...removeOrphans(asked)];
  const splices: Splice[] = [];
  const conflicts: ts.Node[] = [];
  for (const { at, start, end, text } of withCarried(withComments(asSplices(edits), edits).sort(inOrder))) {
    const previous = splices.at(-1);
    if (previous && !previous.text && !text && start <= previous.end) previous.end = Math.max(previous.end, end);
    else if (!previous || start >= previous.end) splices.push({ start, end, text });
    // An edit within code that another one removes has nothing left to do.
    else if (end > previous.end || previous.text) conflicts.push(at);
  }
  const text = edits[0] ? sourceOf(edits[0].at).text : "";
  return { splices: splices.map((_, index) => withoutStrayBlank(text, splices, index)), conflicts };
}
