/** Where a new entry goes among the others, and the commas, bars and line breaks that it takes. */
import { modelsNamedIn } from "../../claude/retell.js";
import { addItem, splice, type Edit } from "../../edits/edit.js";
import { indentAt, lineEndAfter, startsLine, styleAt } from "../../edits/style.js";
import type { Row } from "../../requests/ids/rows.js";
import { ts } from "../../syntax/compiler.js";
import { sourceOf } from "../../syntax/source.js";

export type Side = "before" | "after";

/** The first of the comments above the node that speak of one version. */
function versionComment(node: ts.Node): ts.CommentRange | undefined {
  const { text } = sourceOf(node);
  const comments = startsLine(node) ? (ts.getLeadingCommentRanges(text, node.pos) ?? []) : [];
  const isOfVersion = ({ pos, end }: ts.CommentRange): boolean =>
    /\d\.\d|\$\d|claude \d|-next-line|@ts-/i.test(text.slice(pos, end)) ||
    modelsNamedIn(text.slice(pos, end)).length > 0;
  return comments.find(isOfVersion);
}

/** The first entry under a heading such as `// Claude 3.5 series`, if this one stands in such a group. */
export function firstOfGroups({ node, siblings }: Row): ts.Node | undefined {
  const isHeaded = (entry: ts.Node): boolean => versionComment(entry) !== undefined;
  const above = siblings.slice(0, siblings.indexOf(node));
  // One comment is a remark on its entry.
  return !isHeaded(node) && siblings.filter(isHeaded).length > 1 ? above.find(isHeaded) : undefined;
}

export function breakBefore(node: ts.Node): string {
  return startsLine(node) ? styleAt(node).eol + indentAt(node) : " ";
}

export function insertAbove(node: ts.Node, code: string): Edit {
  // A comment that names no version heads the new entry too.
  const start = versionComment(node)?.pos ?? node.getStart();
  return splice(node, start, start, code + breakBefore(node), -10);
}

export function insertItem(anchor: ts.Node, siblings: readonly ts.Node[], code: string, side: Side): Edit[] {
  const list = anchor.parent;
  const index = siblings.indexOf(anchor);
  const { path, text } = sourceOf(list);
  const isOneLine = !list.getText().includes("\n");
  if (
    isOneLine &&
    !path.endsWith(".json") &&
    (ts.isObjectLiteralExpression(list) || ts.isArrayLiteralExpression(list))
  ) {
    return [addItem(list, code, side === "after" ? anchor : siblings[index - 1])];
  }
  if (side === "before") return [insertAbove(anchor, `${code},`)];
  const comma = /^\s*,/.exec(text.slice(anchor.end, anchor.end + 80))?.[0];
  const end = anchor.end + (comma?.length ?? 0);
  const lineEnd = lineEndAfter(text, end) ?? end;
  const added = splice(anchor, lineEnd, lineEnd, breakBefore(anchor) + code + (comma ? "," : ""), 3);
  return comma ? [added] : [splice(anchor, end, end, ",", 1), added];
}

function insertMember({ node, siblings }: Row, code: string): Edit[] {
  const { eol, indent } = styleAt(node);
  const union = node.parent;
  const { text } = sourceOf(node);
  const line = text.slice(text.lastIndexOf("\n", node.getStart()) + 1, node.getStart());
  if (/^\s*\| $/.test(line)) return [splice(node, node.getStart(), node.getStart(), `${code}${eol}${line}`)];
  const inline = splice(node, node.getStart(), node.getStart(), `${code} | `);
  const alias = union.parent;
  const isOneLine = siblings.length > 1 && ts.isTypeAliasDeclaration(alias) && !alias.getText().includes("\n");
  const { width } = styleAt(node);
  const length = indentAt(alias).length + alias.getWidth();
  if (!isOneLine || length > width || length + code.length + 3 <= width) return [inline];
  const lead = `${eol}${indentAt(alias)}${indent}| `;
  const gaps = siblings.map((member, index) =>
    splice(member, siblings[index - 1]?.end ?? member.pos, member.getStart(), lead),
  );
  return [...gaps, splice(node, node.getStart(), node.getStart(), code + lead)];
}

export function insertRow(anchor: Row, code: string, side: Side): Edit[] {
  const { kind, node, siblings } = anchor;
  if (kind === "item") return insertItem(node, siblings, code, side);
  if (kind === "union") return insertMember(anchor, code);
  if (kind !== "option") return [insertAbove(node, code)];
  const gap = startsLine(node) ? breakBefore(node) : "";
  return [
    side === "after"
      ? splice(node, node.end, node.end, gap + code)
      : splice(node, node.getStart(), node.getStart(), code + gap),
  ];
}
