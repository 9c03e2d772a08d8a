/** The closing summary: what changed, what was held and why, and what to do next, on one screen. */

import type { NextStep, Result } from "../model/result.js";
import type { ReportContext } from "./context.js";
import { digestOf, type Digest, type Move } from "./digest.js";
import { printable, withoutWorkflowCommands } from "./escape.js";
import { painter, wrap, type Paint, type Screen, type Style } from "./style.js";
import { alike, topicsOf, type Topic } from "./topics.js";
import * as say from "./wording.js";

export { renderFindings } from "./frames.js";

/** A labelled list, of which the first `shown` items are printed. */
interface Section {
  label: string;
  style: Style;
  items: string[][];
  shown: number;
}

const LABEL_WIDTH = 9;
const MOST_COLUMNS = 120;
const MOST_PLACES = 3;

function moveText({ from, to, retired, states }: Move): string {
  const before = from === null ? `model ${say.RUN_TIME_MODEL}` : from + (retired ? " (retired)" : "");
  return `${before}${to !== from && to !== null ? ` → ${to}` : ""}: ${say.stateCounts(states)}`;
}

/** A hold that needs review has been told in full above the summary, beside its code. */
function causeLines({ finding, places, held }: Topic, width: number): string[] {
  const { reason = "", remedy = "" } = finding.holds ?? {};
  const head = `${say.plural(held, "request")} by ${say.places(places, MOST_PLACES)}`;
  if (finding.status === "review") return wrap(`${head} (${finding.rule})`, width, "", "  ");
  return [...wrap(`${head}: ${reason}`, width, "", "  "), ...wrap(say.sentence(remedy), width, "  → ")];
}

/** The command has a line of its own, unbroken, to be copied. */
function stepLines(step: NextStep, context: ReportContext, width: number): string[] {
  const command = step.command === undefined ? [] : [`  ${printable(step.command)}`];
  return [...wrap(say.stepLead(step, context), width), ...command];
}

function sectionsOf(result: Result, digest: Digest, context: ReportContext, width: number): Record<string, Section> {
  const lines = (text: string): string[] => wrap(text, width, "", "  ");
  const section = (label: string, style: Style, items: string[][]): Section => ({ label, style, items, shown: 0 });
  const line = (label: string, style: Style, when: number, text: string): Section =>
    section(label, style, when ? [lines(text)] : []);
  const { changes, skipped } = result;
  const { fixed, moves } = digest;
  const hints = alike(digest.hints).map(([first]) => first);
  const causes = topicsOf([...digest.causes, ...digest.accepted]);
  const reviews = topicsOf(digest.reviews).map((topic) => topic.finding);
  const edits = say.changeSize(result, digest) + (fixed.length ? `: ${say.ruleCounts(fixed)}` : "");
  const steps = say.nextSteps(result, digest, context);
  if (context.reportFiles.length) steps.push(`Full report: ${context.reportFiles.join(", ")}`);
  else if (result.findings.length) steps.push("For every finding and hint, add `--report report.html`.");
  return {
    first: section(
      "First",
      "red",
      say.orderedSteps(result).map((step) => stepLines(step, context, width)),
    ),
    models: section("Models", "bold", moves.map(moveText).map(lines)),
    prices: section("Prices", "bold", say.priceTexts(result).map(lines)),
    edits: line(context.mode === "write" ? "Changed" : "Edits", "green", changes.length, edits),
    figures: section("Figures", "green", say.figureTexts(result).map(lines)),
    held: section(
      "Held",
      "yellow",
      causes.map((topic) => causeLines(topic, width)),
    ),
    review: line("Review", "yellow", reviews.length, say.ruleCounts(reviews)),
    hints: line("Hints", "cyan", hints.length, say.ruleCounts(hints)),
    skipped: section(
      "Skipped",
      "yellow",
      skipped.map(({ file, reason }) => lines(`${file}: ${reason}`)),
    ),
    next: section("Next", "bold", steps.map(lines)),
  };
}

function sectionLines({ label, style, items, shown }: Section, paint: Paint): string[] {
  const left = items.length - shown;
  const rest = shown ? `and ${left} more` : `${left} not shown`;
  return [...items.slice(0, shown).flat(), ...(left ? [paint("dim", rest)] : [])].map(
    (line, index) => (index ? " ".repeat(LABEL_WIDTH) : paint(style, label.padEnd(LABEL_WIDTH))) + line,
  );
}

export function renderSummary(result: Result, context: ReportContext, screen: Screen): string {
  const columns = screen.columns || 100;
  const width = Math.min(columns, MOST_COLUMNS);
  const paint = painter(screen.color);
  const digest = digestOf(result);
  const retired = say.retiredWarning(result, context);
  const head = [
    ...(retired ? wrap(retired, width).map((line) => paint("red", line)) : []),
    ...wrap(say.verdict(result, digest, context), width).map((line) => paint("bold", line)),
  ];
  const sections = sectionsOf(result, digest, context, width - LABEL_WIDTH);
  const layout = (style: Paint): string[] => Object.values(sections).flatMap((section) => sectionLines(section, style));

  // A pipe has no height. On a screen, leave a row for the prompt and one under the head.
  const room = screen.rows ? screen.rows - head.length - 2 : Infinity;
  const plain = painter(false);
  const fits = (): boolean =>
    room === Infinity || layout(plain).reduce((rows, line) => rows + Math.ceil(line.length / columns), 0) <= room;
  const grow = (name: string, most: number): void => {
    const section = sections[name];
    while (section && section.shown < Math.min(most, section.items.length)) {
      section.shown++;
      if (fits()) continue;
      section.shown--;
      return;
    }
  };
  // Rows go first to one item of each kind, then to the lists in order of need.
  grow("first", Infinity);
  for (const name of ["edits", "review", "held", "next", "models", "hints", "skipped"]) grow(name, 1);
  for (const most of [4, Infinity]) {
    for (const name of ["next", "held", "models", "skipped", "prices", "figures"]) grow(name, most);
  }

  const body = layout(paint);
  return withoutWorkflowCommands([...head, ...(body.length ? ["", ...body] : []), ""].join("\n"));
}
