/** The one-line `TODO(tool-migrate)` comments. */
import type { Note } from "../dialects/note.js";
import { splice, type Edit } from "../edits/edit.js";
import { indentAt, lineStart, startsLine, styleAt } from "../edits/style.js";
import { ts } from "../syntax/compiler.js";
import { contains } from "../syntax/nodes.js";
import { isSpot } from "../syntax/place.js";
import { sourceOf, type Source } from "../syntax/source.js";
import type { Board } from "./board.js";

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

/** The edit that adds a marker, or the place where it already stands. `hoists` move values to lines of their own. */
function markerAt(node: ts.Node, marker: string, hoists: readonly Edit[]): { edit?: Edit; standsAt?: string } {
  const { text, path } = sourceOf(node);
  const comment = PREFIX + marker.replace(/[\r\n\u2028\u2029]+/g, " ").replaceAll("</", "<\\/");
  const hosts = path.endsWith(".json") ? [] : hostsOf(node);
  const [host] = hosts;
  if (!host) return {};
  const existing = hosts.flatMap(commentsAbove).find(({ pos, end }) => text.slice(pos, end) === comment);
  if (existing) return { standsAt: `${path}:${existing.pos}` };
  const hoisted = aboveHoist(node, comment, hoists);
  if (hoisted) return { edit: hoisted };
  const above = commentsAbove(host);
  const attached = above[above.findLastIndex(({ pos, end }) => !ATTACHED.test(text.slice(pos, end))) + 1];
  const start = lineStart(text, attached?.pos ?? host.getStart());
  return { edit: splice(host, start, start, indentAt(host) + comment + styleAt(host).eol, -20) };
}

function aboveHoist(node: ts.Node, comment: string, hoists: readonly Edit[]): Edit | undefined {
  const takesNode = (edit: Edit): boolean =>
    edit.kind === "splice" && edit.carries?.getSourceFile() === node.getSourceFile() && contains(edit.carries, node);
  const hoist = hoists.find(takesNode);
  if (hoist?.kind !== "splice") return undefined;
  const lineBreak = /\r?\n[ \t]*$/.exec(hoist.text)?.[0] ?? "";
  return splice(hoist.at, hoist.start, hoist.start, comment + lineBreak, hoist.order - 0.5);
}

/** Adds the markers that the notes ask for, and removes those of holds that no longer exist. */
export function markerEdits(
  { project, options, jobs }: Board,
  notes: readonly Note[],
  candidates: readonly string[],
): Edit[] {
  const { workspace } = project;
  const hoists = jobs.flatMap(({ edits }) =>
    edits.flatMap(({ edit }) => (edit.kind === "splice" && edit.carries ? edit : [])),
  );
  const markers = notes.flatMap(({ at, marker }) =>
    marker && !isSpot(at) && workspace.isWritable(sourceOf(at).path) ? markerAt(at, marker, hoists) : [],
  );
  const added = markers.flatMap(({ edit }) => edit ?? []);
  // A narrower run does not see every hold, so it cannot tell which are gone.
  const isNarrow = options.keepModel || [options.from, options.only, options.skip].some((list) => list?.length);
  if (isNarrow) return added;
  const current = new Set(markers.flatMap(({ standsAt }) => standsAt ?? []));
  const marked = candidates.filter((path) => workspace.raw(path).includes(HOLD_MARKER) && workspace.isWritable(path));
  const sources = marked.flatMap((path) => project.source(path) ?? []);
  return [...added, ...sources.flatMap((source) => staleMarkers(source, current))];
}

function staleMarkers({ file, text, path }: Source, current: ReadonlySet<string>): Edit[] {
  const lines = [...text.matchAll(/^[ \t]*(\/\/ TODO\(tool-migrate\): not migrated\. [^\r\n]*)\r?\n/gm)];
  return lines.flatMap(({ 0: line, 1: comment = "", index }) =>
    current.has(`${path}:${index + line.indexOf(comment)}`)
      ? []
      : splice(file.endOfFileToken, index, index + line.length, ""),
  );
}
