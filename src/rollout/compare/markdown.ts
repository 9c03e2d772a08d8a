import { markdownTable, markdownText as text } from "../../reports/escape.js";
import { COMMENT_LIMIT } from "../../reports/markdown.js";
import type { Comparison, ToolSet } from "./comparison.js";
import * as say from "./wording.js";

/** Kept free for the note on what was left out. */
const NOTE_ROOM = 200;

function list(items: readonly string[]): string {
  return items.map((item) => `- ${text(item)}`).join("\n");
}

function section(set: ToolSet): string {
  const rows = say
    .rows(set)
    .map(({ cells, verdict }) => cells.map((cell) => (verdict === "rise" ? `**${text(cell)}**` : text(cell))));
  return [
    `### ${text(say.title(set))}`,
    list(say.traffic(set)),
    markdownTable(say.header(set), rows),
    ...set.causes.map((cause) => `**Likely cause:** ${text(cause)}`),
  ].join("\n\n");
}

/** As many sets as fit in a GitHub comment. */
export function renderMarkdown(comparison: Comparison): string {
  const opening = [`## ${say.headline(comparison)}`, list(say.sources(comparison)), say.method(comparison)];
  const sections: string[] = [];
  let room = COMMENT_LIMIT - NOTE_ROOM - Buffer.byteLength(opening.join("\n\n"));
  for (const set of comparison.sets) {
    const next = section(set);
    room -= Buffer.byteLength(`${next}\n\n`);
    if (room < 0) break;
    sections.push(next);
  }
  return `${[...opening, ...sections, ...say.leftOut(comparison, sections.length)].join("\n\n")}\n`;
}
