/** The statements that edits have touched, each as whole lines, so that it can be formatted alone. */
import type { Splice } from "../../model/result.js";
import { ts } from "../../syntax/compiler.js";
import { siblingsOf } from "../../syntax/nodes.js";
import type { Range } from "../../syntax/scripts.js";
import type { Source } from "../../syntax/source.js";
import { lineEndAfter, lineStart, startsLine } from "../style.js";

function childAround(node: ts.Node, { start, end }: Range): ts.Node | undefined {
  return ts.forEachChild(node, (child) =>
    child.pos <= start && end <= child.end && child.getStart() <= start ? child : undefined,
  );
}

function linesOf(statement: ts.Node, text: string): Range | undefined {
  const end = siblingsOf(statement) && startsLine(statement) ? lineEndAfter(text, statement.end) : undefined;
  return end === undefined ? undefined : { start: lineStart(text, statement.getStart()), end };
}

/** The innermost statements with lines of their own that take in the range. None for a range between statements. */
function statementsAt({ file, text }: Source, range: Range): Range[] {
  let node: ts.Node = file;
  for (let child = childAround(node, range); child; child = childAround(node, range)) node = child;
  const inside = (node as Partial<ts.Block>).statements;
  const touched = inside
    ?.filter((it) => it.getStart() < range.end && range.start < it.end)
    .map((it) => linesOf(it, text));
  if (inside?.length && touched?.every((lines) => lines !== undefined)) return touched;
  const statement = ts.findAncestor(node, (it) => ts.isStatement(it) && linesOf(it, text) !== undefined);
  return statement ? [linesOf(statement, text) as Range] : [];
}

function trimmed(text: string, { start, end }: Range): Range {
  const written = text.slice(start, end);
  if (!written.trim()) return { start, end };
  return { start: end - written.trimStart().length, end: start + written.trimEnd().length };
}

/** Whether the edit that a splice undoes could make a formatter lay its statement out anew. */
export function affectsLayout(edited: string, { start, end, text: replaced }: Splice): boolean {
  const written = edited.slice(start, end);
  const isComment = (code: string): boolean => /^(?:[ \t]*\/\/.*\r?\n)*$/.test(code);
  const keepsWidth = written.length === replaced.length && /^[\w.:-]*$/.test(written + replaced);
  return !keepsWidth && !(isComment(written) && isComment(replaced));
}

/** `undo` leads from the edited source back to the old text. The ranges are sorted and do not overlap. */
export function touchedRegions(source: Source, undo: readonly Splice[]): Range[] {
  const { text } = source;
  const all = undo
    .filter((splice) => affectsLayout(text, splice))
    .flatMap((splice) => statementsAt(source, trimmed(text, splice)))
    .sort((a, b) => a.start - b.start || b.end - a.end);
  const outermost: Range[] = [];
  for (const region of all) if (region.start >= (outermost.at(-1)?.end ?? 0)) outermost.push(region);
  return outermost;
}

/** The region as it was before the edits. Empty if they wrote all of it. */
export function originalOf(text: string, region: Range, undo: readonly Splice[]): string {
  const pieces: string[] = [];
  let from = region.start;
  for (const { start, end, text: replaced } of undo) {
    if (end < region.start || start > region.end) continue;
    // A splice that only borders on the region concerns its neighbour.
    const isWithin = start >= region.start && end <= region.end && !(start === end && start === region.start);
    pieces.push(text.slice(from, Math.max(from, start)), isWithin ? replaced : "");
    from = Math.max(from, Math.min(end, region.end));
  }
  const code = (pieces.join("") + text.slice(from, region.end)).trim();
  return code && /^[ \t]*/.exec(text.slice(region.start, region.end))?.[0] + code;
}
