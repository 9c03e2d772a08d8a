import { escapeHtml, htmlText } from "../../reports/escape.js";
import { renderPage } from "../../reports/html/page.js";
import type { Comparison, ToolSet } from "./comparison.js";
import { plot, PLOT_CSS } from "./plot.js";
import * as say from "./wording.js";

const MOST_SETS = 200;

const CSS = `main{max-width:1200px}.scroll{overflow-x:auto}table{width:100%;font-variant-numeric:tabular-nums}
th,td{white-space:nowrap}tbody th{font-weight:inherit}tr.rise{color:var(--red);font-weight:600}${PLOT_CSS}`;

function notes(texts: readonly string[]): string {
  return texts.length > 0 ? `<p class="muted">${texts.map(escapeHtml).join("<br>")}</p>` : "";
}

function tableRow({ cells: [label = "", ...cells], verdict }: say.Row): string {
  const data = cells.map((cell) => `<td>${escapeHtml(cell)}</td>`).join("");
  return `<tr${verdict === "rise" ? ' class="rise"' : ""}><th scope="row">${escapeHtml(label)}</th>${data}</tr>`;
}

function section(set: ToolSet): string {
  const header = say.header(set).map((cell) => `<th scope="col">${cell}</th>`);
  return `<section>
<h2>${escapeHtml(say.title(set))}</h2>
${notes(say.traffic(set))}
${set.causes.map((cause) => `<p class="panel"><strong>Likely cause:</strong> ${htmlText(cause)}</p>`).join("\n")}
${plot(set)}
<div class="scroll"><table><thead><tr>${header.join("")}</tr></thead>
<tbody>${say.rows(set).map(tableRow).join("\n")}</tbody></table></div>
</section>`;
}

export function renderHtml(comparison: Comparison): string {
  const shown = comparison.sets.slice(0, MOST_SETS);
  const body = [
    `<h1>${say.headline(comparison)}</h1>`,
    notes(say.sources(comparison)),
    notes([say.method(comparison)]),
    ...shown.map(section),
    notes(say.leftOut(comparison, shown.length)),
  ];
  return renderPage({ title: "Tool call outcomes", body: body.join("\n"), css: CSS });
}
