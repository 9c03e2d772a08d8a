/** Turns the additions to and removals from one comma-separated list into splices, commas and line breaks included. */
import { ts } from "../syntax/compiler.js";
import { sourceOf } from "../syntax/source.js";
import { commentsIn, cut, replace, splice, type Edit } from "./edit.js";
import { fits, indentAt, layOut, lineEndAfter, lineStart, startsLine, styleAt } from "./style.js";

export function itemsOf(list: ts.Node): ts.NodeArray<ts.Node> {
  if (ts.isObjectLiteralExpression(list)) return list.properties;
  if (ts.isFunctionLike(list)) return list.parameters;
  if (ts.isClassLike(list)) return list.members;
  if (ts.isCallExpression(list) || ts.isNewExpression(list)) return list.arguments as ts.NodeArray<ts.Node>;
  return ts.isVariableDeclarationList(list) ? list.declarations : (list as ts.ArrayLiteralExpression).elements;
}

export function spliceList(list: ts.Node, edits: readonly Edit[]): Edit[] {
  const items = itemsOf(list);
  const { text } = sourceOf(list);
  const style = styleAt(list);
  const removed = new Set(edits.flatMap((edit) => (edit.kind === "remove" ? edit.at : [])));
  const kept = items.filter((item) => !removed.has(item));
  const anchorOf = (after: ts.Node | undefined): ts.Node | undefined =>
    after && kept.findLast((item) => item.pos <= after.pos);
  const addedAfter = (anchor: ts.Node | undefined): string[] =>
    edits.flatMap((edit) => (edit.kind === "add" && anchorOf(edit.after) === anchor ? edit.code : []));
  // The next item starts where the comma ends, whatever comments stand between.
  const commaEnd = (item: ts.Node): number | undefined =>
    items[items.indexOf(item) + 1]?.pos ?? (items.hasTrailingComma ? items.end : undefined);
  const isInline = (item: ts.Node): boolean => lineEndAfter(text, commaEnd(item) ?? item.end) === undefined;

  const additions = (anchor: ts.Node | undefined, isLast: boolean): Edit[] => {
    const codes = addedAfter(anchor);
    if (codes.length === 0) return [];
    const offset = anchor ? (commaEnd(anchor) ?? anchor.end) : list.getStart() + 1;
    const neighbour = anchor ?? items[0];
    const lineEnd = neighbour && lineEndAfter(text, offset);
    const close = !isLast || items.hasTrailingComma ? "," : "";
    if (neighbour && lineEnd !== undefined) {
      const base = indentAt(items.findLast((item) => item.pos <= neighbour.pos && startsLine(item)) ?? neighbour);
      return [splice(list, lineEnd, lineEnd, layOut(`\n${codes.join(",\n")}${close}`, base, style), 2)];
    }
    const inline = codes.join(", ") + close;
    const pad = ts.isObjectLiteralExpression(list) ? style.pad : "";
    const alone = `${pad}${inline}${/\s/.test(text[offset] ?? "") ? "" : isLast ? pad : " "}`;
    return [splice(list, offset, offset, anchor ? ` ${inline}` : alone, 2)];
  };

  const added = edits.flatMap((edit) => (edit.kind === "add" ? edit.code : []));
  if (kept.length === items.length && outgrowsLine(list, added)) return expanded(list, addedAfter);

  const last = kept.at(-1);
  const fixComma = (item: ts.Node): Edit[] => {
    const needs = item !== last || addedAfter(item).length > 0 || items.hasTrailingComma;
    const end = commaEnd(item);
    if (needs === (end !== undefined)) return [];
    return [end === undefined ? splice(list, item.end, item.end, ",", 1) : splice(list, end - 1, end, "")];
  };
  const removal = (item: ts.Node): Edit | Edit[] => {
    const end = commaEnd(item) ?? item.end;
    if (text.slice(item.end, end).includes("/")) return [replace(item, ""), splice(list, end - 1, end, "")];
    const closesLine =
      isInline(item) && !startsLine(item) && (!last || item.pos > last.pos) && commentsIn(item).length === 0;
    const lead = text.slice(item.pos, item.getStart());
    return closesLine ? splice(item, item.pos + lead.trimEnd().length, end, "") : cut(item, item.getStart(), end);
  };
  return [
    ...additions(undefined, !last),
    ...kept.flatMap((item) => [...fixComma(item), ...additions(item, item === last)]),
    ...[...removed].flatMap(removal),
  ];
}

/** Whether a list that is the outermost on its one line fits there now, but not with the additions. */
function outgrowsLine(list: ts.Node, added: readonly string[]): boolean {
  const { text } = sourceOf(list);
  const start = lineStart(text, list.getStart());
  const end = text.indexOf("\n", list.getStart());
  const isOuter = (node: ts.Node): boolean =>
    (ts.isObjectLiteralExpression(node) || ts.isArrayLiteralExpression(node)) && node.getStart() >= start;
  if (
    added.length === 0 ||
    itemsOf(list).length === 0 ||
    (end >= 0 && end < list.end) ||
    ts.findAncestor(list.parent, isOuter)
  )
    return false;
  const line = text.slice(start, end < 0 ? undefined : end).trim();
  const isPlain = commentsIn(list).length === 0 && !ts.findAncestor(list, ts.isTemplateSpan);
  return isPlain && (fits(line, list) || ts.isArrayLiteralExpression(list)) && !fits([line, ...added].join(", "), list);
}

/** Gives each item a line of its own. */
function expanded(list: ts.Node, addedAfter: (anchor: ts.Node | undefined) => string[]): Edit[] {
  const style = styleAt(list);
  const items = itemsOf(list);
  const lines = (code: string): string => layOut(code, indentAt(list), style);
  const before = (anchor: ts.Node | undefined): string =>
    addedAfter(anchor)
      .map((code) => `\n\t${code},`)
      .join("");
  const last = items.at(-1) as ts.Node;
  const tail = `${addedAfter(last)
    .map((code) => `,\n\t${code}`)
    .join("")}${style.trailingCommas ? "," : ""}\n`;
  return [
    ...items.map((item, index) => splice(list, item.pos, item.getStart(), lines(`${before(items[index - 1])}\n\t`))),
    splice(list, last.end, list.end - 1, lines(tail), 1),
  ];
}
