/** The one-line `TODO(tool-migrate)` comments. */
import { splice, type Edit } from "../edits/edit.js";
import { indentAt, lineStart, startsLine, styleAt } from "../edits/style.js";
import { ts } from "../syntax/compiler.js";
import { sourceOf, type Source } from "../syntax/source.js";

const PREFIX = "// TODO(tool-migrate): ";
const HELD = "not migrated. ";
export const HOLD_MARKER = PREFIX + HELD;

export function holdMarker(remedy: string): string {
  return HELD + remedy;
}

/** Such a comment must stay next to its code. */
const ATTACHED = /^\/\*\*|-next-line|@ts-|prettier-ignore|biome-ignore/;

/** Whether a line comment above the node stands in code, and not in a string or among an element's children. */
function takesComment(node: ts.Node): boolean {
  if (!startsLine(node)) return false;
  const line = lineStart(sourceOf(node).text, node.getStart());
  const isOnLine = (it: ts.Node): boolean => it.getStart() >= line;
  const around = ts.findAncestor(node, (it) => ts.isSourceFile(it) || !isOnLine(it)) as ts.Node;
  return !ts.isJsxElement(around) && !ts.isJsxFragment(around) && !ts.findAncestor(around, ts.isTemplateExpression);
}

/** The nodes around `node` that a marker can stand above, nearest first, as far as its statement. */
function hostsOf(node: ts.Node): ts.Node[] {
  const hosts: ts.Node[] = [];
  for (let it = node; !ts.isSourceFile(it); it = it.parent) {
    if (!takesComment(it)) continue;
    hosts.push(it);
    if (ts.isStatement(it)) break;
  }
  return hosts;
}

function commentsAbove(host: ts.Node): ts.CommentRange[] {
  return ts.getLeadingCommentRanges(host.getSourceFile().text, host.pos) ?? [];
}

/** The edit that adds a marker, or the place where it already stands. */
export function markerAt(node: ts.Node, marker: string): { edit?: Edit; standsAt?: string } {
  const { text, path } = sourceOf(node);
  const comment = PREFIX + marker.replace(/[\r\n\u2028\u2029]+/g, " ").replaceAll("</", "<\\/");
  const hosts = path.endsWith(".json") ? [] : hostsOf(node);
  const [host] = hosts;
  if (!host) return {};
  const existing = hosts.flatMap(commentsAbove).find(({ pos, end }) => text.slice(pos, end) === comment);
  if (existing) return { standsAt: `${path}:${existing.pos}` };
  const above = commentsAbove(host);
  const attached = above[above.findLastIndex(({ pos, end }) => !ATTACHED.test(text.slice(pos, end))) + 1];
  const start = lineStart(text, attached?.pos ?? host.getStart());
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
