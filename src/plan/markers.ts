/** The one-line `TODO(tool-migrate)` comments. */
import { ts } from "../syntax/compiler.js";
import { sourceOf, type Source } from "../syntax/source.js";
import { splice, type Edit } from "../edits/edit.js";
import { indentAt, lineStart, startsLine, styleAt } from "../edits/style.js";

const PREFIX = "// TODO(tool-migrate): ";
const HELD = "not migrated. ";
export const HOLD_MARKER = PREFIX + HELD;

export function holdMarker(remedy: string): string {
  return HELD + remedy;
}

/** The nearest node around `node` that a line comment can stand above without landing in a string or in markup. */
function hostOf(node: ts.Node): ts.Node | undefined {
  const isItem = (it: ts.Node): boolean =>
    ts.isStatement(it) ||
    ts.isObjectLiteralElement(it) ||
    ts.isClassElement(it) ||
    ts.isParameter(it) ||
    ts.isCaseOrDefaultClause(it) ||
    ts.isArrayLiteralExpression(it.parent);
  return ts.findAncestor(node, (it) => !ts.isSourceFile(it) && isItem(it) && !ts.isJsxAttribute(it) && startsLine(it));
}

/** The edit that adds a marker, or the place where it already stands. */
export function markerAt(node: ts.Node, text: string): { edit?: Edit; standsAt?: string } {
  const comment = PREFIX + text.replace(/[\r\n\u2028\u2029]+/g, " ").replaceAll("</", "<\\/");
  const host = sourceOf(node).path.endsWith(".json") ? undefined : hostOf(node);
  if (!host) return {};
  const source = sourceOf(host).text;
  const above = ts.getLeadingCommentRanges(source, host.pos) ?? [];
  const existing = above.find(({ pos, end }) => source.slice(pos, end) === comment);
  if (existing) return { standsAt: `${sourceOf(host).path}:${existing.pos}` };
  // A directive such as `eslint-disable-next-line`, or a doc comment, must stay next to its code.
  const attached =
    above.findLastIndex(
      ({ pos, end }) => !/^\/\*\*|-next-line|@ts-|prettier-ignore|biome-ignore/.test(source.slice(pos, end)),
    ) + 1;
  const start = lineStart(source, above[attached]?.pos ?? host.getStart());
  return { edit: splice(host, start, start, indentAt(host) + comment + styleAt(host).eol, -20) };
}

/** Removes the markers of holds that no longer exist. */
export function staleMarkers({ file, text, path }: Source, current: ReadonlySet<string>): Edit[] {
  const lines = [...text.matchAll(/^[ \t]*(\/\/ TODO\(tool-migrate\): not migrated\. [^\r\n]*)\r?\n/gm)];
  return lines.flatMap(({ 0: line, 1: comment = "", index }) =>
    current.has(`${path}:${index + line.indexOf(comment)}`)
      ? []
      : splice(file.endOfFileToken, index, index + line.length, ""),
  );
}
