import { formatPatch, type StructuredPatchHunk } from "diff";
import type { FileChange, Result } from "../model/result.js";
import { repositoryPath, type ReportContext } from "./context.js";
import { printable, withoutWorkflowCommands } from "./escape.js";
import { countLines, hunksOf, type Hunk } from "./hunks.js";
import { bare, splitLines } from "../model/lines.js";
import { painter, type Style } from "./style.js";

function structured(hunk: Hunk): StructuredPatchHunk {
  return {
    oldStart: hunk[0]?.before ?? 1,
    oldLines: hunk.length - countLines(hunk, "+"),
    newStart: hunk[0]?.after ?? 1,
    newLines: hunk.length - countLines(hunk, "-"),
    lines: hunk.flatMap(({ sign, text }) =>
      text.endsWith("\n") ? [sign + text.slice(0, -1)] : [sign + text, "\\ No newline at end of file"],
    ),
  };
}

/** One file's part of the patch, byte for byte. */
export function filePatch(change: FileChange, context: ReportContext): string {
  const hunks = hunksOf(change).map(structured);
  if (hunks.length === 0) return "";
  const name = repositoryPath(change.file, context);
  const [oldFileName, newFileName] = [`a/${name}`, `b/${name}`];
  return formatPatch({ isGit: true, oldFileName, newFileName, oldHeader: undefined, newHeader: undefined, hunks });
}

export const HEADER_LINES = 3;
const LINE_STYLES: Record<string, Style> = { "+": "green", "-": "red", "@": "cyan" };

/** Without colour, a patch that `git apply` takes. With it, one to read: control characters are spelled out. */
export function renderPatch(result: Result, context: ReportContext, color: boolean): string {
  const patches = result.changes.map((change) => filePatch(change, context));
  if (!color) return patches.join("");
  const paint = painter(true);
  const painted = (line: string, index: number): string => {
    const style = index < HEADER_LINES ? "bold" : LINE_STYLES[line.charAt(0)];
    const text = printable(bare(line));
    return `${style ? paint(style, text) : text}\n`;
  };
  return withoutWorkflowCommands(patches.flatMap((patch) => splitLines(patch).map(painted)).join(""));
}
