import type { Workspace } from "../../files/workspace.js";
import type { ReportContext } from "../../reports/context.js";
import type { Options } from "../../model/result.js";
import { VERSION } from "../../model/version.js";

export function reportContext(
  { inGit, root, cwd }: Workspace,
  mode: ReportContext["mode"],
  options: Options,
  reportFiles: readonly string[] = [],
): ReportContext {
  return { mode, version: VERSION, root: inGit ? root : undefined, cwd, options, reportFiles };
}
