/** The line diff of a change. Only the lines that splices touch are compared, so the cost is linear in the file. */

import { diffArrays } from "diff";
import { lastAtMost, lineStarts, splitLines } from "../model/lines.js";
import { MaskedLines } from "../model/masked-lines.js";
import { remember } from "../model/remember.js";
import type { FileChange } from "../model/result.js";

export interface DiffLine {
  sign: " " | "-" | "+";
  /** With keys masked, and with its terminator if it has one. */
  text: string;
  /** The line as it is in the file. Only a patch that is to be applied may hold it. */
  exact: string;
  /** 1-based. On the side where the line is absent, the number of the line that comes next. */
  before: number;
  after: number;
}

export type Hunk = DiffLine[];

const CONTEXT = 3;
/** Diffing is quadratic in the number of differing lines; past this a stretch is shown as replaced whole. */
const MAX_EDIT_LENGTH = 500;

/** Lines `first` up to `end` (0-based) and the text that replaces them. */
interface Stretch {
  first: number;
  end: number;
  text: string;
}

function stretchesOf({ before, splices }: FileChange): Stretch[] {
  const starts = lineStarts(before);
  const stretches: Stretch[] = [];
  let open: Stretch | undefined;
  splices.forEach((splice, index) => {
    const first = lastAtMost(starts, splice.start);
    open ??= { first, end: first, text: before.slice(starts[first], splice.start) };
    open.end = lastAtMost(starts, splice.end) + 1;
    const lineEnd = starts[open.end] ?? Infinity;
    const next = splices[index + 1]?.start ?? Infinity;
    open.text += splice.text + before.slice(splice.end, Math.min(next, lineEnd));
    if (next < lineEnd) return;
    stretches.push(open);
    open = undefined;
  });
  return stretches;
}

function diffOf(change: FileChange): DiffLine[] {
  const old = splitLines(change.before);
  const maskedBefore = new MaskedLines(change.before, change.file);
  const maskedAfter = new MaskedLines(change.after, change.file);
  const diff: DiffLine[] = [];
  let [before, after] = [1, 1];
  const add = (sign: DiffLine["sign"], texts: readonly string[]): void => {
    if (texts.length === 0) return;
    const [lines, first] = sign === "+" ? [maskedAfter, after - 1] : [maskedBefore, before - 1];
    const masked = lines.slice(first, first + texts.length);
    for (const [index, exact] of texts.entries()) {
      diff.push({ sign, text: masked[index] ?? "", exact, before, after });
      if (sign !== "+") before++;
      if (sign !== "-") after++;
    }
  };
  // As git does, put all of a run's removed lines before its added ones, also where the run spans stretches.
  let waiting: string[][] = [];
  const keep = (texts: readonly string[]): void => {
    add("+", waiting.flat());
    waiting = [];
    // Lines that are too far from any change to be shown are only counted.
    const hidden = Math.max(0, texts.length - 2 * (CONTEXT + 1));
    add(" ", texts.slice(0, CONTEXT + 1));
    [before, after] = [before + hidden, after + hidden];
    add(" ", texts.slice(CONTEXT + 1 + hidden));
  };
  for (const { first, end, text } of stretchesOf(change)) {
    if (first >= before) keep(old.slice(before - 1, first));
    const [removed, added] = [old.slice(first, end), splitLines(text)];
    const parts = diffArrays(removed, added, { maxEditLength: MAX_EDIT_LENGTH }) ?? [
      { value: removed, removed: true, added: false },
      { value: added, removed: false, added: true },
    ];
    for (const part of parts) {
      if (part.added) waiting.push(part.value);
      else if (part.removed) add("-", part.value);
      else keep(part.value);
    }
  }
  keep(old.slice(before - 1));
  return diff;
}

export function hasSecret({ text, exact }: DiffLine): boolean {
  return text !== exact;
}

/** Context stops short of a key, so that even the exact patch seldom holds one. */
function contextLength(diff: readonly DiffLine[], index: number, step: 1 | -1): number {
  for (let length = 0; length < CONTEXT; length++) {
    const line = diff[index + step * (length + 1)];
    if (!line || hasSecret(line)) return length;
  }
  return CONTEXT;
}

function groupIntoHunks(diff: readonly DiffLine[]): Hunk[] {
  const ranges: { start: number; end: number }[] = [];
  diff.forEach(({ sign }, index) => {
    if (sign === " ") return;
    const start = index - contextLength(diff, index, -1);
    // git takes a hunk with no context after it for the end of the file.
    const end = index + 1 + Math.max(1, contextLength(diff, index, 1));
    const last = ranges.at(-1);
    if (last && start <= last.end) last.end = Math.max(last.end, end);
    else ranges.push({ start, end });
  });
  return ranges.map(({ start, end }) => diff.slice(start, end));
}

const hunksByChange = new WeakMap<FileChange, Hunk[]>();

export function hunksOf(change: FileChange): Hunk[] {
  return remember(hunksByChange, change, () => groupIntoHunks(diffOf(change)));
}

export function countLines(lines: readonly DiffLine[], sign: DiffLine["sign"]): number {
  return lines.filter((line) => line.sign === sign).length;
}
