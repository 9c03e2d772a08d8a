/** A comment that only explains removed code leaves with it. */
import { ts } from "../syntax/compiler.js";
import { keyOf, siblingsOf } from "../syntax/nodes.js";
import type { Range } from "../syntax/scripts.js";
import { sourceOf } from "../syntax/source.js";
import { itemsOf } from "./lists.js";
import { lineEndAfter, lineStart, startsLine } from "./style.js";

/** Notes to people or tools that outlast the line below them, and code that was switched off. */
const STANDS_ALONE =
  /\b(?:TODO|FIXME|HACK|XXX)\b|tool-migrate|@license|copyright|eslint-(?:en|dis)able(?!-(?:next-)?line)|#(?:end)?region|^\/\/\s*[\w$.]+(?:: | = |\().*[,;]\s*$/i;
const DIRECTIVE = /-next-line|@ts-(?:ignore|expect-error)|(?:prettier|biome)-ignore/;
/** How people explain a temperature without naming it. */
const ON_SAMPLING = /\btemp\b|determinis|creativ|random|sampling|reproducib|consisten|varia(?:nce|tion)|variety/i;

function wordsOf(text: string): string {
  return ` ${text
    .replace(/([a-z])([A-Z])/g, "$1 $2")
    .toLowerCase()
    .replace(/[^a-z\d]+/g, " ")
    .trim()} `;
}

function namesOf(node: ts.Node): string[] {
  if (ts.isVariableStatement(node)) return node.declarationList.declarations.flatMap(namesOf);
  return [keyOf(node) ?? []].flat();
}

function mentions(comment: string, node: ts.Node): boolean {
  const words = wordsOf(comment);
  return namesOf(node).some((name) => words.includes(wordsOf(name)));
}

/** The comments on the lines right above, with no blank line between. */
function commentsAbove(node: ts.Node): Range[] {
  const { text } = sourceOf(node);
  const above: Range[] = [];
  let below = node.getStart();
  for (const { pos, end } of (ts.getLeadingCommentRanges(node.getSourceFile().text, node.pos) ?? []).toReversed()) {
    const hasOwnLine = !text.slice(lineStart(text, pos), pos).trim();
    if (!hasOwnLine || !/^[ \t]*\r?\n[ \t]*$/.test(text.slice(end, below))) break;
    above.unshift({ start: pos, end });
    below = pos;
  }
  return above;
}

/** The kept neighbours that a comment above `node` may also be the heading of. */
function sharersOf(node: ts.Node, removed: ReadonlySet<ts.Node>): ts.Node[] {
  const siblings = siblingsOf(node) ?? itemsOf(node.parent);
  const following = siblings.filter((it) => it.pos > node.pos);
  const { text } = sourceOf(node);
  const isSetApart = (it: ts.Node): boolean => /\n[^]*\n/.test(text.slice(it.pos, it.getStart()));
  const end = following.findIndex(isSetApart);
  return following.slice(0, end < 0 ? undefined : end).filter((it) => !removed.has(it));
}

function explainsOnly(comment: string, node: ts.Node, sharers: readonly ts.Node[]): boolean {
  if (STANDS_ALONE.test(comment) || sharers.some((it) => mentions(comment, it))) return false;
  const isSampling = /temperature|top_?[pk]\b/i.test(node.getText());
  const isOnTopic =
    mentions(comment, node) || (isSampling && (ON_SAMPLING.test(comment) || /temperature/i.test(comment)));
  // The comment that opens a file is about the file.
  return isOnTopic || (sharers.length === 0 && node.pos > 0);
}

/** The lines that go with a node that has them to itself: its own, and those of the comments that only explain it. */
export function linesLeavingWith(node: ts.Node, removed: ReadonlySet<ts.Node>): Range | undefined {
  const { text } = sourceOf(node);
  const end = text[node.end] === "," ? node.end + 1 : node.end;
  const lineEnd = startsLine(node) ? lineEndAfter(text, end) : undefined;
  if (lineEnd === undefined || STANDS_ALONE.test(text.slice(end, lineEnd))) return undefined;
  const above = commentsAbove(node);
  const textOf = ({ start, end: to }: Range): string => text.slice(start, to);
  const sharers = sharersOf(node, removed);
  const allLeave =
    !above.some((it) => STANDS_ALONE.test(textOf(it))) && explainsOnly(above.map(textOf).join("\n"), node, sharers);
  // A directive that stayed would apply to the next line.
  const [first] = allLeave ? above : above.slice(-1).filter((it) => DIRECTIVE.test(textOf(it)));
  const lineBreak = /^\r?\n/.exec(text.slice(lineEnd, lineEnd + 2))?.[0] ?? "";
  return { start: lineStart(text, first?.start ?? node.getStart()), end: lineEnd + lineBreak.length };
}
