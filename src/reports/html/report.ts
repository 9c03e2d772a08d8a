/** The migration report as one HTML file. */

import { type Result } from "../../model/result.js";
import type { ReportContext } from "../context.js";
import { digestOf, type Digest } from "../digest.js";
import { escapeHtml, htmlText } from "../escape.js";
import { ruleParts } from "../explain.js";
import * as say from "../wording.js";
import { FILTER_SCRIPT, filterBar } from "./filters.js";
import { findingSections } from "./findings.js";
import { renderPage } from "./page.js";
import { requestChart, requestTable } from "./requests.js";
import { REPORT_CSS } from "./styles.js";

function list(title: string, tag: "ul" | "ol", items: readonly string[]): string {
  return items.length ? `<h2>${title}</h2><${tag}><li>${items.join("</li><li>")}</li></${tag}>` : "";
}

function overview(result: Result, digest: Digest, context: ReportContext): string {
  const costs = [...say.priceTexts(result), ...result.effects.map(say.effectText)];
  const panels = [
    result.requests.length ? `<h2>Requests by model and state</h2>${requestChart(digest)}` : "",
    list("Behaviour and cost", "ul", costs.map(htmlText)) +
      list("Next", "ol", say.nextSteps(result, digest, context).map(htmlText)),
  ];
  const sections = panels.filter(Boolean).map((panel) => `<section class="panel">${panel}</section>`);
  return `<div class="overview">${sections.join("")}</div>`;
}

function ruleHelp({ findings }: Result, { rules }: ReportContext): string {
  const used = new Set(findings.map((finding) => finding.rule));
  const pages = [...rules]
    .filter(([rule]) => used.has(rule))
    .map(([rule, docs]) => {
      const parts = ruleParts(docs).map(([title, text]) => `<p><b>${title}.</b> ${htmlText(text)}</p>`);
      const summary = `<p class="muted">${htmlText(docs.summary)}</p>`;
      return `<div class="rule" id="${rule}"><h3>${rule}</h3>${summary}${parts.join("")}</div>`;
    });
  return pages.length ? `<h2>Rules in this report</h2>${pages.join("")}` : "";
}

export function renderHtml(result: Result, context: ReportContext): string {
  const { findings, requests, changes, skipped } = result;
  const digest = digestOf(result);
  const verdict = say.verdict(result, digest, context);
  const retired = say.retiredWarning(result, context);
  const size = changes.length ? ` Diff: ${say.changeSize(result, digest)}.` : "";
  const skips = skipped.map(({ file, reason }) => `<code>${escapeHtml(file)}</code>: ${htmlText(reason)}`);
  const all = `<summary>${say.plural(requests.length, "request")}</summary>${requestTable(requests)}`;
  const body = [
    `<h1>${escapeHtml(verdict)}</h1>`,
    `<p class="muted">${escapeHtml(say.provenance(result, context) + size)}</p>`,
    list("Do this first", "ol", say.firstSteps(result, context).map(htmlText)),
    retired ? `<p class="alarm">${escapeHtml(retired)}</p>` : "",
    overview(result, digest, context),
    `<div>${findings.length ? filterBar(findings, context) : ""}${findingSections(result, digest, context)}</div>`,
    list("Figures written", "ul", say.figureTexts(result).map(htmlText)),
    list("Files skipped", "ul", skips),
    requests.length ? `<h2>All requests</h2><details>${all}</details>` : "",
    ruleHelp(result, context),
  ];
  return renderPage({
    title: `tool-migrate: ${verdict}`,
    body: body.join("\n"),
    css: REPORT_CSS,
    ...(findings.length ? { script: FILTER_SCRIPT } : {}),
  });
}
