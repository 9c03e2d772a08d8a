import { fstatSync, writeFileSync } from "node:fs";
import { openWorkspace } from "../../files/open.js";
import { messageOf, UsageError } from "../../model/errors.js";
import type { Options, Result } from "../../model/result.js";
import type { ReportContext } from "../../reports/context.js";
import { renderPatch, renderPatchToRead } from "../../reports/patch.js";
import { asWritten } from "../../reports/relocate.js";
import { renderFindings, renderSummary } from "../../reports/terminal.js";
import { applyChanges } from "../apply.js";
import { hasWork, planForReaders } from "../plan.js";
import { reportContext } from "./context.js";
import { prepareReports } from "./report-files.js";
import { progressLine, screenOf } from "./terminal.js";

export interface RunFlags {
  dryRun?: boolean;
  check?: boolean;
  force?: boolean;
  comment?: boolean;
  report?: string[];
  format?: "text" | "github";
}

const NO_UNDO = "This is not a git work tree, so there is no undo.\n";

function printPatch(result: Result, context: ReportContext): void {
  const { stdout } = process;
  const patch = stdout.isTTY
    ? renderPatchToRead(result, context, screenOf(stdout).color)
    : renderPatch(result, context);
  try {
    // To a file, the stream makes one attempt and does not notice that the disk took only a part.
    if (fstatSync(stdout.fd).isFile()) writeFileSync(stdout.fd, patch);
    else stdout.write(patch);
  } catch (error) {
    throw new Error(`the patch is cut off, so do not apply it: ${messageOf(error)}`, { cause: error });
  }
}

function modeOf({ check, dryRun }: RunFlags): ReportContext["mode"] {
  if (check) return "check";
  return dryRun ? "dry-run" : "write";
}

/** The main command. Returns the exit code. */
export async function runMigration(options: Options, flags: RunFlags): Promise<number> {
  const { dryRun = false, check = false, force = false, comment = false, report = [] } = flags;
  const forGitHub = flags.format === "github";
  if (dryRun && forGitHub)
    throw new UsageError("--dry-run and --format github both need stdout. Use --check with --format github.");
  if (comment && !forGitHub) throw new UsageError("--comment needs --format github.");
  const mode = modeOf(flags);
  const writeReports = await prepareReports(report);

  const progress = progressLine(process.stderr);
  const workspace = openWorkspace(options);
  const planned = await planForReaders(workspace, { ...options, onProgress: progress.update }).finally(progress.clear);
  if (mode === "write") await applyChanges(workspace, planned.changes, force);
  const result = mode === "write" ? asWritten(planned) : planned;
  const context = await reportContext(workspace, mode, options, report);

  if (dryRun) printPatch(result, context);
  if (forGitHub) {
    const { publishToGitHub } = await import("../github/publish.js");
    await publishToGitHub(result, context, comment);
  }
  const stream = dryRun || forGitHub ? process.stderr : process.stdout;
  const screen = screenOf(stream);
  stream.write(renderFindings(result, context, screen) + renderSummary(result, context, screen));
  if (mode === "write" && !workspace.inGit && result.changes.length > 0) stream.write(NO_UNDO);
  writeReports(result, context);
  return check && hasWork(result) ? 1 : 0;
}
