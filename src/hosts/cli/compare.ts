import { extname, resolve } from "node:path";
import { UsageError } from "../../model/errors.js";
import { compareLogs, type Comparison, hasRise } from "../../rollout/compare/comparison.js";
import { renderHtml } from "../../rollout/compare/html.js";
import { renderMarkdown } from "../../rollout/compare/markdown.js";
import { type LogTally, tallyLog } from "../../rollout/compare/tally.js";
import { renderTerminal } from "../../rollout/compare/terminal.js";
import { writeReport } from "./report-files.js";
import { screenOf } from "./terminal.js";

type Renderer = (comparison: Comparison) => string;

const RENDERERS = new Map<string, Renderer>([
  [".json", (comparison) => `${JSON.stringify(comparison, null, 2)}\n`],
  [".md", renderMarkdown],
  [".html", renderHtml],
]);

function rendererFor(report: string, logs: readonly string[]): Renderer {
  const render = RENDERERS.get(extname(report).toLowerCase());
  if (!render) throw new UsageError(`cannot tell the format of ${report}: compare writes .json, .md and .html`);
  if (logs.some((log) => resolve(log) === resolve(report))) {
    throw new UsageError(`the report would overwrite the log ${report}`);
  }
  return render;
}

/** Prints the outcomes of one log, or compares two. Returns 1 on a rise that chance does not explain. */
export async function runCompare(files: string[], options: { report: string[] }): Promise<number> {
  const reports = options.report.map((file) => ({ file, render: rendererFor(file, files) }));
  const logs: LogTally[] = [];
  // How the earlier log is grouped depends on the later one.
  for (const file of files.toReversed()) logs.unshift(await tallyLog(file, logs[0]));
  const comparison = compareLogs(logs);
  // A pipe has no columns, and gets each row on one line.
  process.stdout.write(renderTerminal(comparison, screenOf(process.stdout)));
  for (const { file, render } of reports) writeReport(file, render(comparison));
  return comparison.sets.some(hasRise) ? 1 : 0;
}
