/** From the jobs' edits to the new text of each file. */
import type { Edit } from "../edits/edit.js";
import { renderEdits } from "../edits/render.js";
import { applySplices } from "../edits/splices.js";
import { remember } from "../model/remember.js";
import type { FileChange, RuleName, Splice } from "../model/result.js";
import { countBefore } from "../model/search.js";
import type { TextEdit } from "../model/text-edit.js";
import type { ts } from "../syntax/compiler.js";
import { sourceOf } from "../syntax/source.js";
import type { Board } from "./board.js";
import type { Job } from "./job.js";
import { mergedAdditions } from "./place/merge.js";

/** Edits to parsed code, and edits by offset. */
export interface Edits {
  code: readonly Edit[];
  text: readonly TextEdit[];
}

export function editsOfJobs({ jobs }: Board): Edits {
  const proofs = jobs.flatMap(({ proven }) => proven ?? []);
  const code = proofs.flatMap(({ edits }) => edits.map(({ edit }) => edit));
  const merged = mergedAdditions(code);
  return {
    code: code.map((edit) => merged.get(edit) ?? edit),
    text: proofs.flatMap(({ textEdits }) => textEdits.map(({ edit }) => edit)),
  };
}

function byPath({ code, text }: Edits): Map<string, { code: Edit[]; text: TextEdit[] }> {
  const files = new Map<string, { code: Edit[]; text: TextEdit[] }>();
  const of = (path: string): { code: Edit[]; text: TextEdit[] } =>
    remember(files, path, () => ({ code: [], text: [] }));
  for (const edit of code) of(sourceOf(edit.at).path).code.push(edit);
  for (const edit of text) of(edit.path).text.push(edit);
  return files;
}

/** An edit by offset yields to one that covers the same text, such as its own copy from another request. */
function withTextEdits(splices: readonly Splice[], edits: readonly TextEdit[]): Splice[] {
  const all = [...splices];
  for (const { start, end, text } of edits) {
    const index = countBefore(all, (it) => it.end <= start);
    const isRepeat = all
      .slice(
        countBefore(all, (it) => it.start < start),
        index,
      )
      .some((it) => it.text === text);
    const overlaps = (all[index]?.start ?? Infinity) < end;
    if (!isRepeat && !overlaps) all.splice(index, 0, { start, end, text });
  }
  return all;
}

export function renderChanges(board: Board, edits: Edits): { changes: FileChange[]; conflicts: ts.Node[] } {
  const { workspace } = board.project;
  const conflicts: ts.Node[] = [];
  const changes = [...byPath(edits)].map(([path, { code, text }]): FileChange => {
    const rendered = renderEdits(code);
    conflicts.push(...rendered.conflicts);
    const splices = withTextEdits(rendered.splices, text);
    const before = workspace.text(path) ?? "";
    const after = applySplices(before, splices);
    return { file: workspace.relative(path), path, before, after, splices, group: 0, movesId: false };
  });
  return { changes: changes.filter(({ before, after }) => before !== after), conflicts };
}

/** The final changes, sorted and grouped. Only the files that get one of the `late` edits are rendered again. */
export function finalChanges(board: Board, planned: readonly FileChange[], late: Edits): FileChange[] {
  const again = byPath(late);
  const { code, text } = editsOfJobs(board);
  const rendered = renderChanges(board, {
    code: [...code.filter(({ at }) => again.has(sourceOf(at).path)), ...late.code],
    text: [...text.filter(({ path }) => again.has(path)), ...late.text],
  });
  const groupOf = fileGroups(board);
  const withIds = new Set([
    ...board.jobs.flatMap((job) => pathsEditedBy(job, "model")),
    ...late.text.map(({ path }) => path),
  ]);
  return [...planned.filter(({ path }) => !again.has(path)), ...rendered.changes]
    .sort((a, b) => (a.file < b.file ? -1 : 1))
    .map((change) => ({ ...change, group: groupOf(change.path), movesId: withIds.has(change.path) }));
}

function pathsEditedBy({ edits, textEdits }: Job, onlyRule?: RuleName): string[] {
  const counts = ({ rule }: { rule: RuleName }): boolean => onlyRule === undefined || rule === onlyRule;
  return [
    ...edits.filter(counts).map(({ edit }) => sourceOf(edit.at).path),
    ...textEdits.filter(counts).map(({ edit }) => edit.path),
  ];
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
  for (const job of board.jobs) {
    const [first, ...rest] = new Set(pathsEditedBy(job).map(leaderOf));
    for (const other of rest) leaders.set(other, first as string);
  }
  const numbers = new Map<string, number>();
  return (path) => remember(numbers, leaderOf(path), () => numbers.size);
}
