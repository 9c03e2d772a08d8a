/** Finds the lines of the diff that a finding points at. */

import type { FileChange, Finding } from "../../model/result.js";
import type { ReportContext } from "../context.js";
import { hunksOf, type DiffLine, type Hunk } from "../hunks.js";

/** A hunk is cut at about this many lines, so that a finding stays in sight of its own. */
const PASSAGE_LINES = 30;

export interface Spot {
  passage: DiffLine[];
  line: DiffLine;
}

export interface Pairing {
  /** The whole diff of each file, in order. */
  passages: Map<string, DiffLine[][]>;
  spotOf(finding: Finding): Spot | undefined;
}

function passagesOf(hunk: Hunk): DiffLine[][] {
  const lastChange = hunk.findLastIndex((line) => line.sign !== " ");
  const passages: DiffLine[][] = [];
  hunk.forEach((line, index) => {
    const last = passages.at(-1);
    const cut = !last || (last.length >= PASSAGE_LINES && line.sign === " " && index < lastChange);
    if (cut) passages.push([line]);
    else last.push(line);
  });
  return passages;
}

export function pairingOf(changes: readonly FileChange[], { mode }: ReportContext): Pairing {
  // After a write, findings count lines on the new side of the diff.
  const [side, absent] = mode === "write" ? (["after", "-"] as const) : (["before", "+"] as const);
  const passages = new Map(changes.map((change) => [change.file, hunksOf(change).flatMap(passagesOf)]));
  const spots = new Map<string, Spot>();
  for (const [file, ofFile] of passages) {
    for (const passage of ofFile) {
      for (const line of passage) if (line.sign !== absent) spots.set(`${line[side]} ${file}`, { passage, line });
    }
  }
  return { passages, spotOf: ({ file, line }) => spots.get(`${line} ${file}`) };
}
