/** The report for programs. schema/report.schema.json describes it. */

import type { Result, Status } from "../model/result.js";
import type { ReportContext } from "./context.js";
import { digestOf } from "./digest.js";
import { countLines, hasSecret, hunksOf } from "./hunks.js";
import { filePatch } from "./patch.js";
import { orderedSteps, verdict } from "./wording.js";

/** Rises when a field goes or changes its meaning, and not when one is added. */
const REPORT_VERSION = 1;

export function renderJson(result: Result, context: ReportContext): string {
  const digest = digestOf(result);
  const { to, from, keepModel, unsafe, structuredOutput, bedrockProfile, only, skip } = context.options;
  const count = (status: Status): number => result.findings.filter((finding) => finding.status === status).length;
  const report = {
    version: REPORT_VERSION,
    tool: { name: "tool-migrate", version: context.version },
    mode: context.mode,
    options: { to, from, keepModel, unsafe, structuredOutput, bedrockProfile, only, skip },
    nextSteps: orderedSteps(result),
    summary: {
      verdict: verdict(result, digest, context),
      filesScanned: result.filesScanned,
      filesChanged: result.changes.length,
      requests: digest.states,
      findings: { fixed: count("fixed"), review: count("review"), hint: count("hint") },
      suitStructuredOutput: result.requests.filter((request) => request.suitsStructuredOutput).length,
    },
    findings: result.findings,
    requests: result.requests,
    effects: result.effects,
    prices: result.prices,
    figures: result.figures,
    changes: result.changes.map((change) => {
      const lines = hunksOf(change).flat();
      const [added, removed] = [countLines(lines, "+"), countLines(lines, "-")];
      const masked = lines.some(hasSecret) || undefined;
      return { file: change.file, group: change.group, added, removed, patch: filePatch(change, context), masked };
    }),
    skipped: result.skipped,
  };
  return `${JSON.stringify(report, null, 2)}\n`;
}
