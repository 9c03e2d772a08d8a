/** From the jobs' edits to the new text of each file. */
import type { ts } from "../syntax/compiler.js";
import { sourceOf, type Source } from "../syntax/source.js";
import type { Edit } from "../edits/edit.js";
import { applySplices, renderEdits } from "../edits/render.js";
import { remember } from "../model/remember.js";
import type { FileChange } from "../model/result.js";
import type { Board } from "./board.js";

export function editsOfJobs(board: Board): Edit[] {
  return board.jobs.flatMap(({ edits }) => edits.map(({ edit }) => edit));
}

export function renderChanges(board: Board, edits: readonly Edit[]): { changes: FileChange[]; conflicts: ts.Node[] } {
  const bySource = new Map<Source, Edit[]>();
  for (const edit of edits) remember(bySource, sourceOf(edit.at), () => []).push(edit);
  const conflicts: ts.Node[] = [];
  const changes = [...bySource].map(([{ path, text }, own]): FileChange => {
    const rendered = renderEdits(own);
    const { splices } = rendered;
    conflicts.push(...rendered.conflicts);
    const file = board.project.workspace.relative(path);
    return { file, path, before: text, after: applySplices(text, splices), splices, group: 0, movesId: false };
  });
  return {
    changes: changes.filter(({ before, after }) => before !== after),
    conflicts,
  };
}

/** The final changes, sorted and grouped. Only the files that get a marker are rendered again. */
export function withMarkers(board: Board, changes: readonly FileChange[], markers: readonly Edit[]): FileChange[] {
  const marked = new Set(markers.map(({ at }) => sourceOf(at).path));
  const edits = marked.size > 0 ? editsOfJobs(board).filter(({ at }) => marked.has(sourceOf(at).path)) : [];
  const groupOf = fileGroups(board);
  return [...changes.filter(({ path }) => !marked.has(path)), ...renderChanges(board, [...edits, ...markers]).changes]
    .sort((a, b) => (a.file < b.file ? -1 : 1))
    .map((change) => ({ ...change, group: groupOf(change.path) }));
}

/** Files that one request's edits touch belong together, and so do those that are linked through a third. */
function fileGroups(board: Board): (path: string) => number {
  const leaders = new Map<string, string>();
  const leaderOf = (path: string): string => {
    let leader = path;
    for (let next = leaders.get(leader); next !== undefined; next = leaders.get(leader)) leader = next;
    if (leader !== path) leaders.set(path, leader);
    return leader;
  };
  for (const { edits } of board.jobs) {
    const [first, ...rest] = new Set(edits.map(({ edit }) => leaderOf(sourceOf(edit.at).path)));
    for (const other of rest) leaders.set(other, first as string);
  }
  const numbers = new Map<string, number>();
  return (path) => remember(numbers, leaderOf(path), () => numbers.size);
}
