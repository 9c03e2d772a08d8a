/** The engine locates things in the files as it read them; after a write, readers need the files as they now are. */

import { bare, columnOrigins, lastAtMost } from "../model/lines.js";
import { MaskedLines } from "../model/masked-lines.js";
import type { FileChange, Finding, Location, Result } from "../model/result.js";

const EXCERPT_CONTEXT = 2;

interface Mover {
  position(location: Location): Pick<Location, "line" | "column">;
  excerpt(line: number): NonNullable<Finding["excerpt"]>;
}

function moverFor({ file, before, after, splices }: FileChange): Mover {
  const [oldOrigins, newOrigins] = [columnOrigins(before), columnOrigins(after)];
  const lines = new MaskedLines(after, file);
  const lastLine = newOrigins.length - (after.endsWith("\n") ? 2 : 1);
  const ends = splices.map((splice) => splice.end);
  let growth = 0;
  const shifts = splices.map(({ start, end, text }) => (growth += text.length - (end - start)));
  return {
    position({ line, column }) {
      const offset = (oldOrigins[line - 1] ?? before.length) + column - 1;
      // Text inserted right at a place, such as a marker above it, pushes it on.
      const passed = lastAtMost(ends, offset);
      // A place inside replaced text goes to the start of what replaced it.
      const moved = Math.min(offset, splices[passed + 1]?.start ?? offset) + (shifts[passed] ?? 0);
      const index = Math.max(0, Math.min(lastAtMost(newOrigins, moved), lastLine));
      return { line: index + 1, column: Math.max(1, moved - (newOrigins[index] ?? 0) + 1) };
    },
    excerpt(line) {
      const firstLine = Math.max(1, line - EXCERPT_CONTEXT);
      return { firstLine, lines: lines.slice(firstLine - 1, line + EXCERPT_CONTEXT).map(bare) };
    },
  };
}

/** `result` with every location and excerpt taken through its `changes`. */
export function asWritten(result: Result): Result {
  const movers = new Map(result.changes.map((change) => [change.file, moverFor(change)]));
  const move = <T extends Location>(item: T): T => ({ ...item, ...movers.get(item.file)?.position(item) });
  return {
    ...result,
    requests: result.requests.map(move),
    figures: result.figures.map(move),
    findings: result.findings.map(move).map((finding) => {
      const excerpt = finding.excerpt && movers.get(finding.file)?.excerpt(finding.line);
      return excerpt ? { ...finding, excerpt } : finding;
    }),
  };
}
