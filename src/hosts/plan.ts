import type { Workspace } from "../files/workspace.js";
import type { Finding, Options, Result } from "../model/result.js";
import { maskSecrets } from "../model/secrets.js";
import { planMigration } from "../plan/engine.js";

function withoutSecrets(finding: Finding): Finding {
  const { message, holds } = finding;
  return {
    ...finding,
    message: maskSecrets(message),
    ...(holds && { holds: { ...holds, reason: maskSecrets(holds.reason), remedy: maskSecrets(holds.remedy) } }),
  };
}

/** The plan as every host hands it on. Messages quote code, and a parser's complaint can too. */
export async function planForReaders(workspace: Workspace, options: Options): Promise<Result> {
  const result = await planMigration(workspace, options);
  return {
    ...result,
    findings: result.findings.map(withoutSecrets),
    skipped: result.skipped.map((file) => ({ ...file, reason: maskSecrets(file.reason) })),
  };
}

/** What fails `--check`. */
export function hasWork({ changes, findings }: Result): boolean {
  return changes.length > 0 || findings.some(({ status }) => status === "review");
}
