import { formatPatch, type StructuredPatchHunk } from "diff";
import { bare, splitLines } from "../model/lines.js";
import type { FileChange, Result } from "../model/result.js";
import { repositoryPath, type ReportContext } from "./context.js";
import { printable, withoutWorkflowCommands } from "./escape.js";
import { countLines, hunksOf, type Hunk } from "./hunks.js";
import { painter, type Style } from "./style.js";

/** `text` has keys masked; `exact` applies whatever the file holds. */
type Form = "text" | "exact";

function structured(hunk: Hunk, form: Form): StructuredPatchHunk {
  return {
    oldStart: hunk[0]?.before ?? 1,
    oldLines: hunk.length - countLines(hunk, "+"),
    newStart: hunk[0]?.after ?? 1,
    newLines: hunk.length - countLines(hunk, "-"),
    lines: hunk.flatMap(({ sign, [form]: text }) =>
      text.endsWith("\n") ? [sign + text.slice(0, -1)] : [sign + text, "\\ No newline at end of file"],
    ),
  };
}

/** One file's part of the patch. */
export function filePatch(change: FileChange, context: ReportContext, form: Form = "text"): string {
  const hunks = hunksOf(change).map((hunk) => structured(hunk, form));
  if (hunks.length === 0) return "";
  const name = repositoryPath(change.file, context);
  const [oldFileName, newFileName] = [`a/${name}`, `b/${name}`];
  return formatPatch({ isGit: true, oldFileName, newFileName, oldHeader: undefined, newHeader: undefined, hunks });
}

export const HEADER_LINES = 3;
const LINE_STYLES: Record<string, Style> = { "+": "green", "-": "red", "@": "cyan" };

/** A patch that `git apply` takes, byte for byte. */
export function renderPatch({ changes }: Result, context: ReportContext): string {
  return changes.map((change) => filePatch(change, context, "exact")).join("");
}

/** A patch for a terminal: keys are masked, and control characters are spelled out. */
export function renderPatchToRead({ changes }: Result, context: ReportContext, color: boolean): string {
  const patches = changes.map((change) => filePatch(change, context));
  const paint = painter(color);
  const painted = (line: string, index: number): string => {
    const style = index < HEADER_LINES ? "bold" : LINE_STYLES[line.charAt(0)];
    const text = printable(bare(line));
    return `${style ? paint(style, text) : text}\n`;
  };
  return withoutWorkflowCommands(patches.flatMap((patch) => splitLines(patch).map(painted)).join(""));
}
