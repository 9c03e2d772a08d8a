/** Lines end at `\n` alone, as they do for git. */

import { countBefore } from "./search.js";

/** Each line with its terminator. */
export function splitLines(text: string): string[] {
  return text.match(/[^\n]*\n|[^\n]+/g) ?? [];
}

/** A line as a reader sees it: no terminator and no byte order mark. */
export function bare(line: string): string {
  return line.replace(/^\ufeff|\r?\n$/g, "");
}

export function lineStarts(text: string): number[] {
  const starts = [0];
  for (let at = text.indexOf("\n"); at !== -1; at = text.indexOf("\n", at + 1)) starts.push(at + 1);
  return starts;
}

/** The index of the last of the ascending `values` that is not above `limit`, or -1. */
export function lastAtMost(values: readonly number[], limit: number): number {
  return countBefore(values, (value) => value <= limit) - 1;
}

/** Offsets at which column 1 of each line stands: a byte order mark is not a column. */
export function columnOrigins(text: string): number[] {
  return lineStarts(text).with(0, text.startsWith("\ufeff") ? 1 : 0);
}
