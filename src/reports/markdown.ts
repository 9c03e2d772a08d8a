/** The report as a pull request description. */

import { bare, splitLines } from "../model/lines.js";
import type { FileChange, Finding, Location, Result } from "../model/result.js";
import type { ReportContext } from "./context.js";
import { byRule, digestOf, holdsRetired, type Digest, type Move } from "./digest.js";
import { markdownCode as code, markdownFence, markdownTable, markdownText as text } from "./escape.js";
import { filePatch, HEADER_LINES } from "./patch.js";
import { alike, topicsOf, type Topic } from "./topics.js";
import * as say from "./wording.js";

/** GitHub takes 65,536 characters in a comment. Counting bytes is never too generous. */
export const COMMENT_LIMIT = 65_536;
/** Kept free for the note on what was left out. */
const NOTE_ROOM = 600;
const CHECKLIST_SHARE = 0.8;
const MOST_PLACES = 8;
const MOST_LISTED = 30;
const MOST_HINTS_PER_RULE = 5;
const MOST_COLUMNS = 160;

/** Items under a heading, of which as many are kept as there is room for. */
interface Section {
  /** What the note calls a missing item. */
  noun: string;
  open: string;
  items: string[];
  close?: string;
  /** The lowest gets room first. */
  rank: number;
}

function places(locations: readonly Location[]): string {
  return say.places(locations, MOST_PLACES, code);
}

/** A long line is cut down to the part around `column`. */
function shortened(source: string, column: number): string {
  const from = source.length > MOST_COLUMNS && column > MOST_COLUMNS / 2 ? column - MOST_COLUMNS / 2 : 0;
  return `${from ? "…" : ""}${source.slice(from, from + MOST_COLUMNS)}${source.length > from + MOST_COLUMNS ? "…" : ""}`;
}

function excerptBlock({ excerpt, line, column }: Finding): string[] {
  if (!excerpt) return [];
  const digits = String(excerpt.firstLine + excerpt.lines.length).length;
  const rows = excerpt.lines.map((source, index) => {
    const number = excerpt.firstLine + index;
    return `${number === line ? ">" : " "} ${String(number).padStart(digits)} | ${shortened(source, number === line ? column : 1)}`.trimEnd();
  });
  return markdownFence(rows, "js").split("\n");
}

function checkbox(title: string, details: readonly string[]): string {
  return `- [ ] ${[title, ...details].join("\n  ")}\n`;
}

function causeItem(topic: Topic, withCode: boolean): string {
  const { finding, followers, requests, held: count } = topic;
  const { reason = "", remedy = "" } = finding.holds ?? {};
  const held = requests.length ? requests : followers;
  const urgency = holdsRetired(topic) ? " on a retired model" : "";
  const title = `**Holds ${say.plural(count, "request")}${urgency}:** ${places(topic.places)} (${finding.rule})`;
  return checkbox(`${title}. ${text(say.sentence(reason))}`, [
    ...(withCode ? excerptBlock(finding) : []),
    `- **To free ${count === 1 ? "it" : "them"}:** ${text(say.sentence(remedy))}`,
    ...(held.length ? [`- Held: ${places(held)}`] : []),
  ]);
}

function sourceLine(finding: Finding): string {
  const source = finding.excerpt?.lines[finding.line - finding.excerpt.firstLine];
  return `- ${code(say.place(finding))}${source ? `: ${code(shortened(source, finding.column).trim())}` : ""}`;
}

function reviewItem(group: [Finding, ...Finding[]], withCode: boolean): string {
  const [first] = group;
  const message = `(${first.rule}). ${text(first.message)}`;
  if (!withCode) return checkbox(`${places(group)} ${message}`, []);
  if (group.length === 1) return checkbox(`${places(group)} ${message}`, excerptBlock(first));
  const rest = group.length > MOST_LISTED ? [`- and ${group.length - MOST_LISTED} more`] : [];
  return checkbox(`${group.length} places ${message}`, [...group.slice(0, MOST_LISTED).map(sourceLine), ...rest]);
}

function checklist({ causes, reviews }: Digest, withCode: boolean): string[] {
  return [
    ...topicsOf(causes).map((topic) => causeItem(topic, withCode)),
    ...alike(reviews.map((task) => task.finding)).map((group) => reviewItem(group, withCode)),
  ];
}

function listItems(findings: readonly Finding[]): string[] {
  return alike(findings).map(
    (group) => `- **${group[0].rule}** ${places(group)}: ${text(say.fullMessage(group[0]))}\n`,
  );
}

/** Hints ask for nothing, so a few of each rule stand for the rest. */
function hintItems(hints: readonly Finding[]): string[] {
  return byRule(hints)
    .reverse()
    .flatMap(([rule, group]) => {
      const shown = alike(group).slice(0, MOST_HINTS_PER_RULE).flat();
      const left = group.length - shown.length;
      return [...listItems(shown), ...(left ? [`- **${rule}**: ${left} more, in the HTML and JSON reports.\n`] : [])];
    });
}

function modelRow({ from, to, retired, states }: Move): string[] {
  const before = from === null ? say.RUN_TIME_MODEL : code(from) + (retired ? " **retired**" : "");
  const after = to === from ? "the same" : to === null ? say.RUN_TIME_MODEL : code(to);
  return [before, after, say.stateCounts(states)];
}

function diffItem(change: FileChange, context: ReportContext): string {
  const lines = splitLines(filePatch(change, context)).slice(HEADER_LINES).map(bare);
  return `${code(change.file)}\n${markdownFence(lines, "diff")}\n`;
}

function sectionsOf(result: Result, digest: Digest, context: ReportContext, tasks: string[]): Section[] {
  const headed = (title: string, noun: string, rank: number, items: string[]): Section => ({
    open: `\n### ${title}\n\n`,
    noun,
    rank,
    items,
  });
  const folded = (title: string, noun: string, rank: number, items: string[]): Section => ({
    ...headed(title, noun, rank, items),
    open: `\n<details>\n<summary>${title}</summary>\n\n`,
    close: "\n</details>\n",
  });
  const table = splitLines(`${markdownTable(["Before", "After", "Requests"], digest.moves.map(modelRow))}\n`);
  const bullets = (items: readonly string[]): string[] => items.map((item) => `- ${text(item)}\n`);
  const offer = say.structuredOutputOffer(result, context);
  const effects = [...say.priceTexts(result), ...result.effects.map(say.effectText), ...(offer ? [offer] : [])];
  // A pull request shows the edits that were written, and only this report shows those that were not.
  const diffRank = context.mode === "write" ? 8 : 5;
  const skipped = result.skipped.map(({ file, reason }) => `- ${code(file)}: ${text(reason)}\n`);
  const diffs = result.changes.map((change) => diffItem(change, context));
  return [
    headed("Do this first", "first step", 0, bullets(say.firstSteps(result, context))),
    { open: `\n### Models\n\n${table.slice(0, 2).join("")}`, noun: "model row", rank: 1, items: table.slice(2) },
    headed("Needs a person", "checklist item", 3, tasks),
    headed("Held on purpose", "chosen hold", 4, listItems(digest.accepted.map((task) => task.finding))),
    headed("Behaviour and cost", "behaviour note", 2, bullets(effects)),
    headed("Figures written", "figure", 4, bullets(say.figureTexts(result))),
    headed("Files skipped", "skipped file", 4, skipped),
    folded(say.plural(digest.fixed.length, "edit"), "edit description", 6, listItems(digest.fixed)),
    folded(say.plural(digest.hints.length, "hint"), "hint", 7, hintItems(digest.hints)),
    folded(`Diff: ${say.changeSize(result, digest)}`, "file diff", diffRank, diffs),
  ];
}

/** Drops the items that `room` bytes cannot hold, and returns what it dropped. */
function fit(sections: readonly Section[], room: number): string[] {
  const dropped: string[] = [];
  for (const section of sections.toSorted((a, b) => a.rank - b.rank)) {
    let frame = Buffer.byteLength(section.open + (section.close ?? ""));
    const kept = section.items.filter((item) => {
      const size = frame + Buffer.byteLength(item);
      if (size > room) return false;
      room -= size;
      frame = 0;
      return true;
    });
    const missing = section.items.length - kept.length;
    if (missing) dropped.push(say.plural(missing, section.noun));
    section.items = kept;
  }
  return dropped;
}

export function renderMarkdown(result: Result, context: ReportContext, limit = COMMENT_LIMIT): string {
  const digest = digestOf(result);
  const retired = say.retiredWarning(result, context);
  const head = `## ${say.verdict(result, digest, context)}\n${retired ? `\n> [!WARNING]\n> ${retired}\n` : ""}`;
  const help = code("npx tool-migrate explain <rule>");
  const foot = `\n<sub>${text(say.provenance(result, context))} ${help} describes a rule.</sub>\n`;

  const room = limit - NOTE_ROOM - Buffer.byteLength(head + foot);
  // A whole checklist without its code is worth more than part of one with it.
  const withCode = checklist(digest, true);
  const crowded = Buffer.byteLength(withCode.join("")) > room * CHECKLIST_SHARE;
  const sections = sectionsOf(result, digest, context, crowded ? checklist(digest, false) : withCode);
  const dropped = [...(crowded ? ["the checklist's code excerpts"] : []), ...fit(sections, room)];
  const note = dropped.length
    ? `\n> [!NOTE]\n> Left out to fit GitHub's size limit: ${dropped.join(", ")}. \`--report report.html\` has everything.\n`
    : "";
  const body = sections.map(({ open, items, close = "" }) => (items.length ? open + items.join("") + close : ""));
  return head + note + body.join("") + foot;
}
