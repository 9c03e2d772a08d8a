/** A set's rates as points with their intervals, in SVG. */
import { escapeHtml } from "../../reports/escape.js";
import type { Rate, ToolSet } from "./comparison.js";
import * as say from "./wording.js";

const LEFT = 230;
const WIDTH = 560;
const TOP = 28;
const ROW = 30;
const TICKS = 5;
const SCALES = [0.001, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5];

export const PLOT_CSS = `
svg{display:block;width:100%;max-width:820px;margin:12px 0;font-size:13px}
svg text{fill:var(--text)}svg .axis{fill:var(--muted)}svg .grid{stroke:var(--line)}
svg .mark{color:var(--blue);stroke:currentColor;stroke-width:2;fill:currentColor}
svg .earlier{color:var(--grey);fill:var(--bg)}svg .rise{color:var(--red)}`;

/** The earlier log's points are hollow as well as grey, for readers who do not see the colours. */
function markClass(side: number, sides: number, rise = false): string {
  return side < sides - 1 ? "mark earlier" : rise ? "mark rise" : "mark";
}

function row({ label, logs, verdict }: Rate, middle: number, x: (share: number) => string): string {
  const marks = logs.map((rate, side) => {
    if (!rate) return "";
    const y = middle + (side - (logs.length - 1) / 2) * 11;
    return `<g class="${markClass(side, logs.length, verdict === "rise")}">
<title>${say.sideNames(logs)[side]}: ${say.rateText(rate)}</title>
<path d="M${x(rate.low)} ${y}H${x(rate.high)}"/><circle cx="${x(rate.value)}" cy="${y}" r="3.5"/></g>`;
  });
  return `<text x="${LEFT - 14}" y="${middle + 4}" text-anchor="end">${escapeHtml(label)}</text>${marks.join("")}`;
}

export function plot({ rates: all, logs }: ToolSet): string {
  // Routine rates are large, and would squeeze the failures against the axis.
  const rates = all.filter((rate) => !rate.routine || rate.verdict === "rise");
  const highest = Math.max(...rates.flatMap((rate) => rate.logs.map((log) => log?.high ?? 0)));
  const scale = SCALES.find((limit) => limit >= highest) ?? 1;
  const x = (share: number): string => (LEFT + (share / scale) * WIDTH).toFixed(1);
  const bottom = TOP + rates.length * ROW;
  const grid = Array.from({ length: TICKS + 1 }, (_, tick) => (scale * tick) / TICKS).map(
    (share) => `<path class="grid" d="M${x(share)} ${TOP}V${bottom}"/>
<text class="axis" x="${x(share)}" y="${bottom + 16}" text-anchor="middle">${Number(say.hundredths(share))}%</text>`,
  );
  const legend = say.sideNames(logs).map(
    (name, side) => `<circle class="${markClass(side, logs.length)}" cx="${LEFT + side * 80}" cy="12" r="3.5"/>
<text x="${LEFT + side * 80 + 10}" y="16">${name}</text>`,
  );
  const marks = rates.map((rate, index) => row(rate, TOP + (index + 0.5) * ROW, x));
  return `<svg viewBox="0 0 ${LEFT + WIDTH + 30} ${bottom + 24}" role="img" aria-label="The failure rates in the table below, with their 95% intervals">
${[...grid, ...legend, ...marks].join("\n")}
</svg>`;
}
