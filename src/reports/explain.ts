/** A rule's page: on a terminal for `explain`, and in Markdown for the docs and SARIF help. */

import { diffArrays } from "diff";
import type { RuleName } from "../model/result.js";
import type { RuleDocs } from "../model/rule-docs.js";
import { markdownFence, markdownText } from "./escape.js";
import { painter, wrap, type Screen } from "./style.js";

export function ruleParts({ why, does, todo }: RuleDocs): [title: string, text: string][] {
  return [
    ["Why", why],
    ["What it does", does],
    ["What to do", todo],
  ];
}

function example({ before, after, edits }: RuleDocs): { title: string; lines: string[] } {
  const lines = diffArrays(before.split("\n"), after.split("\n")).flatMap(({ value, added, removed }) =>
    value.map((line) => `${added ? "+" : removed ? "-" : " "} ${line}`),
  );
  return { title: edits ? "The edit, in outline" : "A fix by hand", lines };
}

export function renderRulePage(rule: RuleName, docs: RuleDocs, screen: Screen = { color: false }): string {
  const paint = painter(screen.color);
  const columns = Math.min(screen.columns || 80, 100);
  const { title, lines } = example(docs);
  const painted = lines.map((line) => (line[0] === " " ? line : paint(line[0] === "+" ? "green" : "red", line)));
  const blocks = [
    [paint("bold", rule), ...wrap(docs.summary, columns, "  ")],
    ...ruleParts(docs).map(([heading, text]) => [paint("bold", heading), ...wrap(text, columns, "  ")]),
    [paint("bold", title), ...painted.map((line) => `  ${line}`)],
    [paint("bold", "To leave a statement alone, put this above it"), `  // tool-migrate-ignore ${rule}: reason`],
  ];
  return `${blocks.map((block) => block.join("\n")).join("\n\n")}\n`;
}

/** Without a heading, which the caller supplies. */
export function ruleMarkdown(docs: RuleDocs): string {
  const { title, lines } = example(docs);
  return [
    markdownText(docs.summary),
    ...ruleParts(docs).map(([heading, text]) => `**${heading}.** ${markdownText(text)}`),
    `${title}:`,
    markdownFence(lines, "diff"),
  ].join("\n\n");
}
