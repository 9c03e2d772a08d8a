import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import type { Workspace } from "../../files/workspace.js";
import type { ReportContext } from "../../reports/context.js";
import type { Options } from "../../model/result.js";
import { VERSION } from "../../model/version.js";
import { CATALOG } from "../../rules/catalog.js";

export function reportContext(
  { inGit, root, cwd }: Workspace,
  mode: ReportContext["mode"],
  options: Options,
  reportFiles: readonly string[] = [],
): ReportContext {
  const read = (file: string): string | undefined => {
    try {
      return readFileSync(resolve(cwd, file), "utf8");
    } catch {
      return undefined;
    }
  };
  return { mode, version: VERSION, root: inGit ? root : undefined, cwd, options, reportFiles, rules: CATALOG, read };
}
