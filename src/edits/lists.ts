/** Turns the additions to and removals from one comma-separated list into splices, commas and line breaks included. */
import { keyOf } from "../syntax/nodes.js";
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

function isLiteralList(node: ts.Node): boolean {
  return ts.isObjectLiteralExpression(node) || ts.isArrayLiteralExpression(node);
}

/** One list, and all that is to happen to it. */
class ListChange {
  private readonly items: ts.NodeArray<ts.Node>;
  private readonly text: string;
  private readonly removed: ReadonlySet<ts.Node>;
  private readonly kept: ts.Node[];
  /** The new items' code, by the kept item that they follow. */
  private readonly added = new Map<ts.Node | undefined, string[]>();
  private readonly commaEnds = new Map<ts.Node, number | undefined>();

  constructor(
    private readonly list: ts.Node,
    edits: readonly Edit[],
  ) {
    const items = (this.items = itemsOf(list));
    this.text = sourceOf(list).text;
    this.removed = new Set(edits.flatMap((edit) => (edit.kind === "remove" ? edit.at : [])));
    this.kept = items.filter((item) => !this.removed.has(item));
    for (const { after, code } of edits.filter((edit) => edit.kind === "add")) {
      const anchor = after && this.kept.findLast((item) => item.pos <= after.pos);
      this.added.set(anchor, [...this.addedAfter(anchor), code]);
    }
    // The next item starts where the comma ends, whatever comments stand between.
    const trailing = items.hasTrailingComma ? items.end : undefined;
    items.forEach((item, index) => this.commaEnds.set(item, items[index + 1]?.pos ?? trailing));
  }

  splices(): Edit[] {
    const { list } = this;
    const isEmptied = isLiteralList(list) && this.kept.length + this.added.size === 0 && commentsIn(list).length === 0;
    if (isEmptied) return [splice(list, list.getStart() + 1, list.end - 1, "")];
    if (this.needsExpanding()) return this.expanded();
    return [
      ...this.additions(undefined),
      ...this.kept.flatMap((item) => [...this.comma(item), ...this.additions(item)]),
      ...[...this.removed].flatMap((item) => this.removal(item)),
    ];
  }

  private addedAfter(anchor: ts.Node | undefined): string[] {
    return this.added.get(anchor) ?? [];
  }

  /** Where the item ends, with its comma. */
  private endOf(item: ts.Node): number {
    return this.commaEnds.get(item) ?? item.end;
  }

  private comma(item: ts.Node): Edit[] {
    const isNeeded = item !== this.kept.at(-1) || this.added.has(item) || this.items.hasTrailingComma;
    const end = this.commaEnds.get(item);
    if (isNeeded === (end !== undefined)) return [];
    return [end === undefined ? splice(this.list, item.end, item.end, ",", 1) : splice(this.list, end - 1, end, "")];
  }

  private additions(anchor: ts.Node | undefined): Edit[] {
    const { list, items, text } = this;
    const codes = this.addedAfter(anchor);
    if (codes.length === 0) return [];
    const style = styleAt(list);
    const isLast = anchor === this.kept.at(-1);
    const close = !isLast || items.hasTrailingComma ? "," : "";
    const offset = anchor ? this.endOf(anchor) : list.getStart() + 1;
    const neighbour = anchor ?? items[0];
    const lineEnd = neighbour && lineEndAfter(text, offset);
    if (neighbour && lineEnd !== undefined) {
      const base = indentAt(items.findLast((item) => item.pos <= neighbour.pos && startsLine(item)) ?? neighbour);
      return [splice(list, lineEnd, lineEnd, layOut(`\n${codes.join(",\n")}${close}`, base, style), 2)];
    }
    const inline = layOut(codes.join(", ") + close, indentAt(neighbour ?? list), style);
    if (anchor) return [splice(list, offset, offset, ` ${inline}`, 2)];
    const pad = ts.isObjectLiteralExpression(list) || ts.isNamedImports(list) ? style.pad : "";
    const gap = isLast ? pad : " ";
    return [splice(list, offset, offset, pad + inline + (/\s/.test(text[offset] ?? "") ? "" : gap), 2)];
  }

  private removal(item: ts.Node): Edit[] {
    const { list, text } = this;
    const end = this.endOf(item);
    const hasCommentBeforeComma = text.slice(item.end, end).includes("/");
    if (hasCommentBeforeComma) return [replace(item, ""), splice(list, end - 1, end, "")];
    const isAfterAllKept = item.pos > (this.kept.at(-1)?.pos ?? -1);
    const isInline = lineEndAfter(text, end) === undefined && !startsLine(item);
    if (!isAfterAllKept || !isInline || commentsIn(item).length > 0) return [cut(item, item.getStart(), end)];
    return [splice(item, item.pos + text.slice(item.pos, item.getStart()).trimEnd().length, end, "")];
  }

  /** Whether a list on one line gets an item of several lines, or is the outermost there and outgrows the line. */
  private needsExpanding(): boolean {
    const { list, text } = this;
    const added = [...this.added.values()].flat();
    if (added.length === 0 || list.getText().includes("\n")) return false;
    if (commentsIn(list).length > 0 || ts.findAncestor(list, ts.isTemplateSpan)) return false;
    if (added.some((code) => code.includes("\n"))) return true;
    const start = lineStart(text, list.getStart());
    if (this.items.length === 0 || ts.findAncestor(list.parent, (it) => isLiteralList(it) && it.getStart() >= start)) {
      return false;
    }
    const end = text.indexOf("\n", list.end);
    const line = text.slice(start, end < 0 ? undefined : end).trim();
    const freed = [...this.removed].reduce((sum, item) => sum + item.getWidth() + ", ".length, 0);
    const wasWithinWidth = fits(line, list) || ts.isArrayLiteralExpression(list);
    return wasWithinWidth && !fits([line, ...added].join(", ").slice(freed), list);
  }

  /** Gives each item a line of its own. */
  private expanded(): Edit[] {
    const { list, kept } = this;
    const style = styleAt(list);
    const laidOut = (code: string): string => layOut(code, indentAt(list), style);
    const linesAfter = (anchor: ts.Node | undefined): string =>
      this.addedAfter(anchor)
        .map((code) => `\n${code},`.replaceAll("\n", "\n\t"))
        .join("");
    const last = kept.at(-1);
    const tail = `${last ? "," : ""}${linesAfter(last)}`.replace(/,$/, style.trailingCommas ? "," : "");
    const close = list.end - 1;
    const lastItem = this.items.at(-1);
    return [
      ...kept.map((item, index) =>
        splice(list, item.pos, item.getStart(), laidOut(`${linesAfter(kept[index - 1])}\n\t`)),
      ),
      ...[...this.removed].map((item) => splice(item, item.pos, this.endOf(item), "")),
      ...(last ? [splice(list, last.end, this.endOf(last), "")] : []),
      splice(list, lastItem ? this.endOf(lastItem) : list.getStart() + 1, close, laidOut(`${tail}\n`), 1),
    ];
  }
}

/** The additions that write a removed key anew. Each takes its place, under its comments. */
function substitutesIn(edits: readonly Edit[]): Map<ts.Node, Edit & { kind: "add" }> {
  const removed = new Set(edits.flatMap((edit) => (edit.kind === "remove" ? edit.at : [])));
  return new Map(
    edits.flatMap((edit) => {
      if (edit.kind !== "add" || !edit.after || !removed.has(edit.after) || edit.code.includes("\n")) return [];
      const isSameKey = edit.code.includes(`${keyOf(edit.after)}:`) && commentsIn(edit.after).length === 0;
      return isSameKey ? [[edit.after, edit] as const] : [];
    }),
  );
}

export function spliceList(list: ts.Node, edits: readonly Edit[]): Edit[] {
  const substitutes = substitutesIn(edits);
  const isSettled = (edit: Edit): boolean =>
    edit.kind === "add" ? edit.after !== undefined && substitutes.get(edit.after) === edit : substitutes.has(edit.at);
  const replacements = [...substitutes].map(([item, { code }]) => replace(item, code));
  const others = edits.filter((it) => !isSettled(it));
  return [...replacements, ...new ListChange(list, others).splices()];
}
