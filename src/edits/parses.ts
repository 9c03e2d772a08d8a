/** Whether a file still parses once it is edited. */
import type { Splice } from "../model/result.js";
import { ts } from "../syntax/compiler.js";
import type { Range } from "../syntax/scripts.js";
import { parsesLike, parseSource, type Source } from "../syntax/source.js";
import { applySplices, shifted } from "./splices.js";

/** The statements of the innermost block around the splice that it touches, and the splice itself. */
function statementsAround(file: ts.SourceFile, splice: Splice): Range {
  const { start, end } = splice;
  const childAround = (node: ts.Node): ts.Node | undefined =>
    ts.forEachChild(node, (child) => (child.pos <= start && end < child.end ? child : undefined));
  let block: ts.SourceFile | ts.Block = file;
  for (let node = childAround(file); node; node = childAround(node)) {
    if (ts.isBlock(node) && node.statements.pos <= start) block = node;
  }
  const touched = block.statements.filter((it) => it.pos <= end && start <= it.end);
  return { start: Math.min(start, touched[0]?.pos ?? start), end: Math.max(end, touched.at(-1)?.end ?? end) };
}

function merged(ranges: readonly Range[]): Range[] {
  const all: Range[] = [];
  for (const range of ranges.toSorted((a, b) => a.start - b.start)) {
    const last = all.at(-1);
    if (last && range.start <= last.end) last.end = Math.max(last.end, range.end);
    else all.push({ ...range });
  }
  return all;
}

/** If the edited statements parse by themselves, so does the file. Only if they don't is all of it parsed again. */
export function stillParses(source: Source, splices: readonly Splice[]): boolean {
  const { project, path, text, file, markup } = source;
  const parsesAlone = ({ start, end }: Range): boolean => {
    const inside = splices.filter((it) => start <= it.start && it.end <= end);
    const edited = applySplices(text.slice(start, end), shifted(inside, -start));
    // In here `await` and `yield` are keywords, which is the stricter reading.
    return parsesLike(source, `async function* f() {\n${edited}\n}`);
  };
  if (!markup && merged(splices.map((it) => statementsAround(file, it))).every(parsesAlone)) return true;
  return typeof parseSource(project, path, applySplices(text, splices)) === "object";
}
