/** A file that was skipped may hide work, so `--check` must not pass over it. */
import { SDK_CALL } from "../dialects/clues.js";
import type { Note } from "../dialects/note.js";
import { PAGE } from "../files/list.js";
import { stepToRead } from "../model/holds/files.js";
import { findScripts, scriptsOnly } from "../syntax/scripts.js";
import type { Board } from "./board.js";

/** Claude as code names it, and not as prose does. */
const USES_CLAUDE = /claude-\w|anthropic[-/.(]|[@/.]anthropic|ANTHROPIC_|tool_choice|toolChoice/;
const MENTIONS = "mentions Claude";

function usesClaude(code: string): boolean {
  return USES_CLAUDE.test(code) || SDK_CALL.test(code);
}

/** A page's prose does not count. */
function scriptsOf(path: string, raw: string): string {
  return PAGE.test(path) ? scriptsOnly(raw, findScripts(path, raw, () => true).scripts) : raw;
}

function holdingFiles(board: Board): Set<string> {
  const holds = board.jobs.flatMap((job) => job.holds).filter(({ code }) => code === "unread-file");
  return new Set(holds.map(({ at }) => board.fileOf(at)));
}

/** A review for each skipped file that mentions Claude or imports what does, unless a hold already names it. */
export function skippedFileNotes(board: Board, candidates: readonly string[]): Note[] {
  const { workspace, importers, failures, unsearchable } = board.project;
  const mentions = candidates.filter((path) => usesClaude(workspace.raw(path)));
  const links = new Map([
    // The chunks of a build import each other, and one item for the chunk that names Claude says it all.
    ...mentions
      .filter((path) => workspace.whyUnread(path) !== "minified")
      .flatMap((path) =>
        importers.filesImporting(path).map((from) => [from, `imports ${workspace.relative(path)}`] as const),
      ),
    ...mentions.map((path) => [path, MENTIONS] as const),
    ...unsearchable.map((path) => [path, "may use Claude"] as const),
  ]);
  const named = holdingFiles(board);
  return [...links].flatMap(([path, link]): Note[] => {
    const file = workspace.relative(path);
    const cause = failures.get(path) ?? workspace.whyUnread(path);
    if (cause === undefined) return [];
    workspace.skip(path, cause);
    const raw = workspace.raw(path);
    const isProse = link === MENTIONS && !usesClaude(scriptsOf(path, raw));
    if (isProse || named.has(file) || raw.includes("tool-migrate-ignore")) return [];
    const step = `${stepToRead({ file, cause })}, and run again; or check it by hand and add a tool-migrate-ignore comment.`;
    const message = `This file ${link}, and was not read: ${cause}. ${step}`;
    return [{ rule: "model", status: "review", at: { path, offset: 0 }, message }];
  });
}
