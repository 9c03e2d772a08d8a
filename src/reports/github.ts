/** GitHub Actions: annotations as workflow commands, and the job summary. */

import type { Finding, Result, Status } from "../model/result.js";
import { repositoryPath, type ReportContext } from "./context.js";
import { digestOf, groupBy, outstanding } from "./digest.js";
import { printable, withoutWorkflowCommands } from "./escape.js";
import { renderMarkdown } from "./markdown.js";
import { firstSteps, fullMessage, plural, statusLabel } from "./wording.js";

/** GitHub shows this many annotations of each level for a step, and drops the rest in silence. */
const MOST_PER_LEVEL = 10;
const JOB_SUMMARY_LIMIT = 1024 * 1024;
const LEVELS: Record<Status, string> = { review: "error", fixed: "warning", hint: "notice" };

function data(text: string): string {
  return printable(text).replaceAll("%", "%25");
}

/** Encoded rather than spelled out, so that an unusual file name still matches its file. */
function property(text: string): string {
  return printable(text.replace(/[%\r\n:,]/g, encodeURIComponent));
}

function annotation(finding: Finding, context: ReportContext): string {
  const { status, rule, line, column } = finding;
  const file = property(repositoryPath(finding.file, context));
  const title = property(`tool-migrate: ${rule} (${statusLabel(status, context)})`);
  return `::${LEVELS[status]} file=${file},line=${line},col=${column},title=${title}::${data(fullMessage(finding))}\n`;
}

export function renderAnnotations(result: Result, context: ReportContext): string {
  const findings = outstanding(digestOf(result), context).map((task) => task.finding);
  const levels = [...groupBy(findings, (finding) => finding.status).values()];
  const shown = levels.flatMap((level) => level.slice(0, MOST_PER_LEVEL));
  const left = findings.length - shown.length;
  const note = `GitHub shows ${MOST_PER_LEVEL} annotations of each level. See the job summary for ${plural(left, "more finding")}.\n`;
  const steps = firstSteps(result, context).map((step) => withoutWorkflowCommands(`First: ${printable(step)}\n`));
  return steps.join("") + shown.map((finding) => annotation(finding, context)).join("") + (left ? note : "");
}

export function renderJobSummary(result: Result, context: ReportContext): string {
  return renderMarkdown(result, context, JOB_SUMMARY_LIMIT);
}
