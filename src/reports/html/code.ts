/** Diffs and excerpts as highlighted rows. */

import { bare } from "../../model/lines.js";
import type { Finding } from "../../model/result.js";
import { escapeHtml } from "../escape.js";
import type { DiffLine } from "../hunks.js";

type Range = readonly [start: number, end: number];

const MOST_CHARACTERS = 600;
const LOOKAHEAD = 4;
const KEYWORDS = "as|async|await|catch|class|const|else|export|for|from|function|if|import|let|new|return|throw|try";
/** Comment, string, keyword, literal. One line is all there is to go by, so a quote inside a word opens nothing. */
const TOKEN = new RegExp(
  String.raw`((?<!:)//.*|/\*.*?(?:\*/|$)|^\s*\*(?: .*|/))|((?<!\w)(?:"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|\x60(?:\\.|[^\x60\\])*\x60))` +
    String.raw`|\b(${KEYWORDS})\b|\b(\d[\d_.]*|true|false|null|undefined)\b`,
  "g",
);
const TOKEN_CLASSES = ["c", "s", "k", "n"];
const ROW_CLASSES = { "+": "add", "-": "del", " ": "" };

function highlight(text: string, [start, end]: Range): string {
  const marked = (from: number, to: number): string => {
    const [a, b] = [Math.min(Math.max(start, from), to), Math.max(Math.min(end, to), from)];
    if (a >= b) return escapeHtml(text.slice(from, to));
    return `${escapeHtml(text.slice(from, a))}<mark>${escapeHtml(text.slice(a, b))}</mark>${escapeHtml(text.slice(b, to))}`;
  };
  let [html, done] = ["", 0];
  for (const match of text.matchAll(TOKEN)) {
    const kind = TOKEN_CLASSES[match.slice(1).findIndex(Boolean)];
    html += marked(done, match.index);
    done = match.index + match[0].length;
    html += `<span class="${kind}">${marked(match.index, done)}</span>`;
  }
  return html + marked(done, text.length);
}

/** A very long line is cut down to the part around what changed. */
function clipped(text: string, [start, end]: Range): string {
  const from = text.length > MOST_CHARACTERS ? Math.max(0, start - MOST_CHARACTERS / 4) : 0;
  const to = from + MOST_CHARACTERS;
  const html = highlight(text.slice(from, to), [start - from, end - from]);
  return `${from ? "…" : ""}${html}${to < text.length ? "…" : ""}`;
}

/** The part of `text` that differs from `other`, if the two are alike. */
function difference(text: string, other: string): Range | undefined {
  const shortest = Math.min(text.length, other.length);
  let [head, tail] = [0, 0];
  while (head < shortest && text[head] === other[head]) head++;
  while (head + tail < shortest && text.at(-1 - tail) === other.at(-1 - tail)) tail++;
  const alike = head + tail - text.search(/\S|$/) > Math.min(text.trim().length, other.trim().length) / 3;
  // Half a surrogate pair cannot be written as UTF-8.
  const whole = (at: number): number => (/[\udc00-\udfff]/.test(text.charAt(at)) ? 1 : 0);
  return alike ? [head - whole(head), text.length - tail + whole(text.length - tail)] : undefined;
}

/** What changed in each line that has a likeness among the next few on the other side of its run. */
function changedParts(lines: readonly DiffLine[]): Map<DiffLine, Range | undefined> {
  const parts = new Map<DiffLine, Range | undefined>();
  let removed: DiffLine[] = [];
  for (const line of lines) {
    if (line.sign === " ") removed = [];
    if (line.sign === "-") removed.push(line);
    if (line.sign !== "+") continue;
    const text = bare(line.text);
    const old = removed.slice(0, LOOKAHEAD).find((candidate) => difference(text, bare(candidate.text)));
    if (!old) continue;
    removed.splice(0, removed.indexOf(old) + 1);
    parts.set(line, difference(text, bare(old.text))).set(old, difference(bare(old.text), text));
  }
  return parts;
}

function row(classes: string, numbers: readonly (number | "")[], sign: string, html: string): string {
  const gutter = numbers.map((number) => `<i>${number}</i>`).join("");
  return `<div class="${classes.trim()}">${gutter}<i>${sign}</i><span>${html}</span></div>`;
}

/** Stretches of a diff, with a gap between each two. */
export function diffBlock(stretches: readonly (readonly DiffLine[])[], pointedAt: ReadonlySet<DiffLine>): string {
  const blocks = stretches.map((lines) => {
    const parts = changedParts(lines);
    const rows = lines.map((line) => {
      const { sign, before, after } = line;
      const html = clipped(bare(line.text), parts.get(line) ?? [0, 0]);
      const classes = `${ROW_CLASSES[sign]} ${pointedAt.has(line) ? "here" : ""}`;
      return row(classes, [sign === "+" ? "" : before, sign === "-" ? "" : after], sign.trim(), html);
    });
    return rows.join("");
  });
  return `<div class="code">${blocks.join("<hr>")}</div>`;
}

export function excerptBlock({ excerpt, line, column }: Finding): string {
  if (!excerpt) return "";
  const rows = excerpt.lines.map((text, index) => {
    const number = excerpt.firstLine + index;
    const focus = number === line ? column - 1 : 0;
    return row(number === line ? "here" : "", [number], "", clipped(text, [focus, focus]));
  });
  return `<div class="code">${rows.join("")}</div>`;
}
