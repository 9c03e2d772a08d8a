import { ts } from "../syntax/compiler.js";
import { contains, isFunction, keyOf, siblingsOf } from "../syntax/nodes.js";
import { sourceOf } from "../syntax/source.js";
import { indentAt, layOut, lineEndAfter, lineStart, startsLine, styleAt } from "./style.js";

type List = ts.ObjectLiteralExpression | ts.ArrayLiteralExpression;

/** `at` is the code that the edit concerns. Equal edits from several requests are made once. */
export type Edit = { at: ts.Node } &
  /**
   * `order` sorts insertions at one offset. `moves`: the replaced code is written again elsewhere.
   * `carries`: `\0` in the text stands for that node, with the edits inside it. `removes`: all of `at` goes.
   */
  (
    | {
        kind: "splice";
        start: number;
        end: number;
        text: string;
        order: number;
        moves?: boolean;
        removes?: boolean;
        carries?: ts.Node;
      }
    /** Adds an item to the list `at`; first, if there is none to put it `after`. */
    | { kind: "add"; after: ts.Node | undefined; code: string }
    /** Takes the item `at` out of its comma-separated list. */
    | { kind: "remove" }
  );

export function splice(at: ts.Node, start: number, end: number, text: string, order = 0): Edit {
  return { kind: "splice", at, start, end, text, order };
}

export function prepend(node: ts.Node, text: string, order = 5): Edit {
  return splice(node, node.getStart(), node.getStart(), text, order);
}

export function append(node: ts.Node, text: string, order = -5): Edit {
  return splice(node, node.end, node.end, text, order);
}

/** The comments within a node, each ready to be followed by code. */
export function commentsIn(node: ts.Node): string[] {
  const { text } = sourceOf(node);
  if (!/\/[/*]/.test(node.getText())) return [];
  const found = new Map<number, string>();
  const visit = (child: ts.Node): void => {
    const before = [
      ...(ts.getTrailingCommentRanges(text, child.pos) ?? []),
      ...(ts.getLeadingCommentRanges(text, child.pos) ?? []),
    ];
    for (const { pos, end } of before) if (pos > node.getStart()) found.set(pos, text.slice(pos, end));
    child.getChildren().forEach(visit);
  };
  visit(node);
  const lineBreak = styleAt(node).eol + indentAt(node);
  return [...found.values()].map((comment) => comment + (comment.startsWith("//") ? lineBreak : " "));
}

/** Comments inside the node stay, in front of the new code. */
export function replace(node: ts.Node, code: string): Edit {
  const kept = commentsIn(node).filter((comment) => !code.includes(comment.trim()));
  const text = kept.join("") + code;
  // A line comment after `return` would end the statement.
  const needsParentheses = kept.length > 0 && ts.isReturnStatement(node.parent);
  return splice(node, node.getStart(), node.end, needsParentheses ? `(${text})` : text);
}

/** Changes what a string literal says and keeps its quotes. */
export function replaceString(literal: ts.Node, text: string): Edit {
  return splice(literal, literal.getStart() + 1, literal.end - 1, text);
}

/** Gives a property or an assignment a new value, made from the old one's code. */
export function wrapValue(value: ts.Expression, before: string, after: string): Edit[] {
  const key = ts.isShorthandPropertyAssignment(value.parent) ? `${value.getText()}: ` : "";
  return [prepend(value, key + before, 4), append(value, after, -4)];
}

export function replaceValue(value: ts.Expression, code: string): Edit {
  return replace(value, ts.isShorthandPropertyAssignment(value.parent) ? `${value.getText()}: ${code}` : code);
}

export function addItem(list: List, code: string, after: ts.Node | undefined): Edit {
  return { kind: "add", at: list, code, after };
}

export function removeItem(item: ts.Node): Edit {
  return { kind: "remove", at: item };
}

/** Removes the node `at`, from `start` to `end`, and the line too if nothing else is on it. */
export function cut(at: ts.Node, start: number, end: number): Edit {
  const { text } = sourceOf(at);
  const kept = commentsIn(at).join("");
  const removal = (from: number, to: number, rest: string): Edit => ({
    kind: "splice",
    at,
    start: from,
    end: to,
    text: rest,
    order: 0,
    removes: true,
  });
  const [after = "", lineBreak] = /^[ \t]*(\r?\n)?/.exec(text.slice(end, end + 200)) ?? [];
  if (!lineBreak) return removal(start, end + after.length, kept);
  if (kept) return removal(start, end, kept.trimEnd());
  const lead = text.slice(lineStart(text, start), start);
  const from = start - (lead.length - lead.trimEnd().length);
  return removal(from, lead.trim() ? end : end + after.length, "");
}

/** Without semicolons, the one that guards the next line's `[` or `(` counts as this statement's. */
function borrowedSemicolon(statement: ts.Node): ts.Node | undefined {
  const last = statement.getLastToken();
  return last?.kind === ts.SyntaxKind.SemicolonToken && last.getFullText().includes("\n") ? last : undefined;
}

export function removeStatement(statement: ts.Node): Edit {
  const borrowed = borrowedSemicolon(statement);
  const { parent } = statement;
  const isElse = ts.isIfStatement(parent) && parent.elseStatement === statement && ts.isBlock(parent.thenStatement);
  // A comment inside the branch has nothing left to explain.
  if (isElse && !borrowed) return splice(statement, parent.thenStatement.end, statement.end, "");
  if (!siblingsOf(statement)) return replace(statement, borrowed ? "{};" : "{}");
  return cut(statement, statement.getStart(), borrowed?.getStart() ?? statement.end);
}

/** Puts braces around a branch or an arrow's body that has none, so that statements can stand beside it. */
function inBlock(body: ts.Node): { edits: Edit[]; base: string } {
  if (siblingsOf(body)) return { edits: [], base: indentAt(body) };
  const style = styleAt(body);
  const isElseIf = ts.isIfStatement(body.parent) && body.parent.elseStatement === body;
  const outer = indentAt(isElseIf && !startsLine(body) ? body : body.parent);
  const base = startsLine(body) ? indentAt(body) : outer + style.indent;
  const start = body.getStart();
  const gap = sourceOf(body).text.slice(body.pos, start);
  const opening = gap.trim()
    ? splice(body, start, start, `{${style.eol}${base}`, -9)
    : splice(body, body.pos, start, ` {${style.eol}${base}`);
  const asReturn = ts.isExpression(body) ? [prepend(body, "return ", 3), append(body, style.semi, 7)] : [];
  return { edits: [opening, ...asReturn, append(body, `${style.eol}${outer}}`, 9)], base };
}

/** The statement that holds `node`, or the body of the arrow function that does. */
export function unitOf(node: ts.Node): ts.Node {
  const isUnit = (it: ts.Node): boolean =>
    (isFunction(it.parent) && it.parent.body === it) || (ts.isStatement(it) && !ts.isBlock(it));
  return ts.findAncestor(node, isUnit) as ts.Node;
}

/** `code` has `\n` between lines and a tab per level. It goes above the comments that introduce the statement. */
export function insertBefore(unit: ts.Node, code: string, order = 0): Edit[] {
  const style = styleAt(unit);
  const { edits, base } = inBlock(unit);
  const { text } = sourceOf(unit);
  const [comment] = edits.length === 0 && unit.pos > 0 ? (ts.getLeadingCommentRanges(text, unit.pos) ?? []) : [];
  const start = comment?.pos ?? unit.getStart();
  return [...edits, splice(unit, start, start, layOut(`${code}\n`, base, style), order)];
}

/** Moves a property's value into a constant above its statement. */
export function hoist(value: ts.Expression, name: string): Edit[] {
  const property = value.parent;
  const declaration = insertBefore(unitOf(value), `const ${name} = \0${styleAt(value).semi}`, -2);
  const start = keyOf(property) === name && !/^["']/.test(property.getText()) ? property.getStart() : value.getStart();
  const use = { ...splice(value, start, value.end, name), moves: true };
  return [
    ...declaration.map((edit) =>
      edit.kind === "splice" && edit.text.includes("\0") ? { ...edit, carries: value } : edit,
    ),
    use,
  ];
}

export function insertAfter(statement: ts.Node, code: string): Edit[] {
  const { edits, base } = inBlock(statement);
  const { text } = sourceOf(statement);
  const borrowed = borrowedSemicolon(statement);
  const own = borrowed?.pos ?? statement.end;
  const end = (edits.length === 0 && lineEndAfter(text, own)) || own;
  const next = siblingsOf(statement)?.find((sibling) => sibling.pos === statement.end);
  const sharesLine = next !== undefined && !startsLine(next) && !borrowed;
  // Inside the braces that the statement gets, and behind those that its own body may get.
  const order = edits.length > 0 ? 8 : 9.5;
  return [
    ...edits,
    splice(statement, end, end, layOut(`\n${code}${sharesLine ? "\n" : ""}`, base, styleAt(statement)), order),
  ];
}

/** At the start of a function's body or of a branch. */
export function insertFirst(body: ts.Node, code: string): Edit[] {
  if (!ts.isBlock(body)) return insertBefore(body, code, -1);
  const [first] = body.statements;
  if (first && startsLine(first)) return insertBefore(first, code, -1);
  const style = styleAt(body);
  const outer = indentAt(body);
  const open = body.getStart() + 1;
  const inner = layOut(`\n\t${code.replaceAll("\n", "\n\t")}`, outer, style);
  const last = body.statements.at(-1);
  if (!first || !last)
    return [splice(body, open, open, inner + (body.getText().includes("\n") ? "" : style.eol + outer))];
  const breakBefore = (from: number, to: number, indent: string): Edit =>
    splice(body, sourceOf(body).text.slice(from, to).trim() ? to : from, to, style.eol + indent, 1);
  return [
    splice(body, open, open, inner),
    breakBefore(open, first.getStart(), outer + style.indent),
    breakBefore(last.end, body.end - 1, outer),
  ];
}

/** The innermost statement, or arrow body, before which code runs ahead of all of `nodes`. */
export function unitBefore(nodes: readonly [ts.Node, ...ts.Node[]]): ts.Node {
  const [first] = nodes;
  const coversAll = (scope: ts.Node): boolean => nodes.every((node) => contains(scope, node));
  let unit = unitOf(first);
  while (!coversAll(siblingsOf(unit) ? unit.parent : unit)) unit = unitOf(unit.parent);
  return unit;
}
