/** `primaryLocationLineHash` as GitHub's upload action computes it; it warns about any other value. */

import { lineStarts } from "../model/lines.js";

const WINDOW = 100;
const BASE = 37n;
const END_OF_FILE = "\uffff";

function hashOf(window: string): string {
  let hash = 0n;
  for (let at = 0; at < WINDOW; at++) hash = BigInt.asUintN(64, hash * BASE + BigInt(window.charCodeAt(at) || 0));
  return hash.toString(16);
}

/** A line is known by the 100 characters that start there, blanks left out, and by how often those came before. */
export function lineHasher(text: string): (line: number) => string | undefined {
  const dense = text.replace(/\r\n?/g, "\n").replace(/[ \t]/g, "") + END_OF_FILE;
  const seen = new Map<string, number>();
  const lines = lineStarts(dense).map((start) => {
    const window = dense.slice(start, start + WINDOW);
    const occurrence = (seen.get(window) ?? 0) + 1;
    seen.set(window, occurrence);
    return { window, occurrence };
  });
  return (line) => {
    const found = lines[line - 1];
    return found && `${hashOf(found.window)}:${found.occurrence}`;
  };
}
