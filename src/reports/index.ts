/** The report formats that `--report` writes. */

import path from "node:path";
import type { Result } from "../model/result.js";
import type { ReportContext } from "./context.js";
import { renderHtml } from "./html/report.js";
import { renderJson } from "./json.js";
import { renderMarkdown } from "./markdown.js";
import { renderSarif } from "./sarif.js";

/** Each is named by its file extension. */
const RENDERERS = { json: renderJson, md: renderMarkdown, sarif: renderSarif, html: renderHtml };

type ReportFormat = keyof typeof RENDERERS;

export function formatOfFile(file: string): ReportFormat | undefined {
  const extension = path.extname(file).slice(1).toLowerCase();
  return Object.hasOwn(RENDERERS, extension) ? (extension as ReportFormat) : undefined;
}

export function renderReport(format: ReportFormat, result: Result, context: ReportContext): string {
  return RENDERERS[format](result, context);
}
