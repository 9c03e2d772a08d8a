import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import type { Workspace } from "../../files/workspace.js";
import type { Options } from "../../model/result.js";
import { VERSION } from "../../model/version.js";
import type { ReportContext } from "../../reports/context.js";

export async function reportContext(
  { inGit, root, cwd }: Workspace,
  mode: ReportContext["mode"],
  options: Options,
  reportFiles: readonly string[] = [],
): Promise<ReportContext> {
  const read = (file: string): string | undefined => {
    try {
      return readFileSync(resolve(cwd, file), "utf8");
    } catch {
      return undefined;
    }
  };
  // The rules bring the compiler with them, and only report files quote their pages.
  const rules = reportFiles.length > 0 ? (await import("../../plan/analysis.js")).RULE_DOCS : new Map<never, never>();
  return { mode, version: VERSION, root: inGit ? root : undefined, cwd, options, reportFiles, rules, read };
}
