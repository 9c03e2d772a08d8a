/** Findings on a terminal, each with a `file:line:column` that editors open and a frame of its code. */

import type { Finding, Location, Result, Status } from "../model/result.js";
import type { ReportContext } from "./context.js";
import { digestOf, outstanding } from "./digest.js";
import { printable, withoutWorkflowCommands } from "./escape.js";
import { painter, wrap, type Paint, type Screen, type Style } from "./style.js";
import { topicsOf, type Topic } from "./topics.js";
import { fullMessage, place, places, statusLabel } from "./wording.js";

const STATUS_STYLES: Record<Status, Style> = { review: "yellow", fixed: "green", hint: "cyan" };
const MOST_PLACES = 12;

function shown(source: string): string {
  return printable(source).replaceAll("\t", "  ");
}

function frame({ excerpt, line, column, status }: Finding, columns: number, paint: Paint): string[] {
  if (!excerpt) return [];
  const digits = String(excerpt.firstLine + excerpt.lines.length - 1).length;
  const width = Math.max(20, columns - digits - 7);
  const caret = shown(excerpt.lines[line - excerpt.firstLine]?.slice(0, column - 1) ?? "").length;
  // On a long line, scroll the whole frame until the place is in view.
  const left = caret < width - 10 ? 0 : caret - Math.floor(width / 2);
  const gutter = (label: string): string => paint("dim", `${label.padStart(digits)} │`);
  return excerpt.lines.flatMap((source, index) => {
    const number = excerpt.firstLine + index;
    const text = shown(source).slice(left);
    const row = `${gutter(String(number))} ${text.length > width ? `${text.slice(0, width - 1)}…` : text}`.trimEnd();
    if (number !== line) return [`    ${row}`];
    const mark = (char: string): string => paint(STATUS_STYLES[status], char);
    return [`  ${mark(">")} ${row}`, `    ${gutter("")} ${" ".repeat(caret - left)}${mark("^")}`];
  });
}

function entry(topic: Topic, context: ReportContext, columns: number, paint: Paint): string {
  const { finding, requests, followers } = topic;
  const label = paint(STATUS_STYLES[finding.status], statusLabel(finding.status, context));
  const list = (title: string, locations: readonly Location[], most: number): string[] =>
    locations.length ? wrap(places(locations, most), columns, `  ${title}: `, "    ") : [];
  return [
    `${paint("bold", printable(`${place(finding)}:${finding.column}`))} ${label} ${paint("dim", finding.rule)}`,
    ...wrap(fullMessage(finding, topic.held), columns, "  "),
    ...frame(finding, columns, paint),
    // Each place to review needs an action of its own, so none is left out.
    ...list("also at", topic.places.slice(1), finding.status === "review" ? Infinity : MOST_PLACES),
    ...list("held", requests.length ? requests : followers, MOST_PLACES).map((line) => paint("dim", line)),
    "\n",
  ].join("\n");
}

/** What needs review; under `--check` also what would change, as nothing else shows it. Hints only on request. */
export function renderFindings(result: Result, context: ReportContext, screen: Screen & { hints?: boolean }): string {
  const wanted: Record<Status, boolean> = { review: true, fixed: context.mode === "check", hint: !!screen.hints };
  const paint = painter(screen.color);
  const entries = topicsOf(outstanding(digestOf(result), context))
    .filter(({ finding }) => wanted[finding.status])
    // Review items go last, where hundreds of pending edits cannot scroll them away.
    .sort((a, b) => Number(a.finding.status === "review") - Number(b.finding.status === "review"))
    .map((topic) => entry(topic, context, screen.columns || 100, paint));
  return withoutWorkflowCommands(entries.join(""));
}
