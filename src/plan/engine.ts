import { findCandidates } from "../dialects/clues.js";
import { namesModelOutsideCode } from "../files/config/files.js";
import type { Workspace } from "../files/workspace.js";
import type { Options, Result } from "../model/result.js";

/** Plans the migration and writes nothing. A tree with no Claude code never loads the compiler. */
export async function planMigration(workspace: Workspace, options: Options): Promise<Result> {
  const candidates = findCandidates(workspace);
  const planned =
    candidates.length === 0 && !namesModelOutsideCode(workspace)
      ? { findings: [], requests: [], changes: [], effects: [], nextSteps: [], figures: [], prices: [] }
      : await (await import("./analysis.js")).plan(workspace, candidates, options);
  const filesScanned = workspace.sources.filter((path) => workspace.includes(path)).length;
  return { ...planned, skipped: [...workspace.skipped], filesScanned };
}
