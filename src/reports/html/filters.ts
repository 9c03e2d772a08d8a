/** The filter bar and its script. Without scripts the bar stays hidden and every finding shows. */

import type { Finding } from "../../model/result.js";
import type { ReportContext } from "../context.js";
import { byRule, groupBy } from "../digest.js";
import { escapeHtml } from "../escape.js";
import { statusLabel } from "../wording.js";

function select(label: string, options: readonly (readonly [value: string, text: string, count: number])[]): string {
  const name = label.toLowerCase();
  const items = options.map(([value, text, count]) => `<option value="${value}">${text} (${count})</option>`);
  return `<label for="${name}">${label}</label><select id="${name}"><option value="">All</option>${items.join("")}</select>`;
}

export function filterBar(findings: readonly Finding[], context: ReportContext): string {
  const statuses = [...groupBy(findings, (finding) => finding.status)].map(
    ([status, group]) => [status, statusLabel(status, context), group.length] as const,
  );
  const rules = byRule(findings).map(([rule, group]) => [rule, rule, group.length] as const);
  const files = [...new Set(findings.map((finding) => finding.file))].sort();
  return `<form id="filters" role="search" hidden>
${select("Status", statuses)}
${select("Rule", rules)}
<label for="file">File</label><input id="file" type="search" list="files" placeholder="Any part of a path" autocomplete="off">
<datalist id="files">${files.map((file) => `<option value="${escapeHtml(file)}">`).join("")}</datalist>
<button type="reset">Clear</button><output id="count" class="muted" aria-live="polite"></output>
</form>`;
}

export const FILTER_SCRIPT = `
const form = document.getElementById("filters");
const { status: state, rule, file, count } = form.elements;
const items = [...document.querySelectorAll("[data-status]")];
const groups = [...document.querySelectorAll(".group, :not(.hold) > .card .note")];
const total = document.querySelectorAll(".finding").length;

function apply() {
  const path = file.value.trim().toLowerCase();
  const filtering = Boolean(state.value || rule.value || path);
  const wanted = new Set();
  let shown = 0;
  for (const item of items) {
    const data = item.dataset;
    const matches =
      (!state.value || data.status === state.value) &&
      (!rule.value || data.rule === rule.value) &&
      data.file.toLowerCase().includes(path);
    // A root cause stays above a match that waits on it.
    const isRoot = item.matches(".hold > .card .finding");
    item.hidden = !matches && !isRoot;
    if (!matches) continue;
    if (data.rule) shown++;
    for (let up = item; up && !wanted.has(up); up = up.parentElement) wanted.add(up);
    const folded = item.closest("details");
    if (folded && filtering) folded.open = true;
  }
  for (const group of groups) group.hidden = !wanted.has(group);
  count.value = (filtering ? shown.toLocaleString("en-US") + " of " : "") + total.toLocaleString("en-US") +
    (total === 1 ? " finding" : " findings");
}

form.addEventListener("input", apply);
form.addEventListener("submit", (event) => event.preventDefault());
// The fields are emptied only after the event.
form.addEventListener("reset", () => setTimeout(apply));
document.addEventListener("keydown", (event) => {
  if (event.key !== "/" || event.target === file || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  file.focus();
});
form.hidden = false;
apply();
`;
