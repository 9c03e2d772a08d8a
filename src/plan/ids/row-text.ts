/** What the code of one model's entry must say to stand for another: ids, names, labels and figures. */
import { basename } from "node:path";
import type { Model } from "../../claude/models.js";
import { limitsOf } from "../../claude/prices.js";
import { retell } from "../../claude/retell.js";
import { applySplices } from "../../edits/splices.js";
import type { Splice } from "../../model/result.js";
import { ts } from "../../syntax/compiler.js";
import { descendants, initialOf, isFunction, keyOf, operatorOf, stringOf, wrapped } from "../../syntax/nodes.js";
import { declarationOf } from "../../syntax/scope.js";
import { readFigures, type Amount, type NewFigure } from "./figures.js";

export interface Retelling {
  from: Model;
  to: Model;
  newId: (id: string) => string;
  /** The multiple of the published prices that the table holds, where they are in no known unit. */
  factor?: number;
  /** Whether identifiers that name the model are rewritten too. */
  renames?(name: ts.Identifier): boolean;
}

export interface Retold {
  /** By offset in the file. */
  splices: Splice[];
  figures: NewFigure[];
  /** A number that reads as a price and matches no published one. */
  unknown: string | undefined;
}

type Skips = (node: ts.Node) => boolean;

/** A longer text is a prompt or an article, and no label. */
const MAX_LABEL = 300;
const DOLLARS = /(?<=\$)\d+(?:\.\d+)?/g;
const RATE = /\$[\d.]+\s*(\/|per\b|in\b|input\b)/i;
const AGEING = /\s*[([](?:legacy|deprecated|retired|old|older|previous)[)\]]/gi;
/** The start of a description such as "Previous generation, good at code". */
const AGED = /^(\W*)(?:(?:previous|prior|last|older)[ -]gen(?:eration)?|legacy|deprecated|older)[\s,.:-]+(\w)/i;

function isText(node: ts.Node): node is ts.Node {
  return ts.isStringLiteral(node) || ts.isTemplateLiteralToken(node) || ts.isJsxText(node);
}

/** `/ 1_000_000` and `* 100` convert a figure and are none themselves. */
export function isScale(number: ts.NumericLiteral | ts.BigIntLiteral): boolean {
  return (
    /^[*/]$/.test(operatorOf(wrapped(number).parent) ?? "") &&
    Number.isInteger(Math.log10(Number.parseFloat(number.text))) &&
    number.text !== "1"
  );
}

export function amountAt(text: string, node: ts.Node, root: ts.Node): Amount {
  const names: string[] = [];
  let field: string | undefined;
  for (let it = node.parent; !ts.isSourceFile(it); it = it.parent) {
    const isNamed =
      ts.isPropertyAssignment(it) || ts.isVariableDeclaration(it) || ts.isPropertyDeclaration(it) || isFunction(it);
    const name = operatorOf(it) === "=" ? (it as ts.BinaryExpression).left.getText() : isNamed && keyOf(it);
    if (ts.isCallExpression(it)) names.push(it.expression.getText());
    if (!name) continue;
    names.push(name);
    if (it !== root && it.pos >= root.pos && it.end <= root.end) field ??= name;
  }
  const { fileName } = node.getSourceFile();
  // A JSON table has no name but its file's.
  if (fileName.endsWith(".json")) names.push(basename(fileName));
  return { text, field: field ?? "", context: names.join(" ") };
}

export function spliceOf(node: ts.Node, text: string): Splice {
  return { start: ts.isJsxText(node) ? node.pos : node.getStart(), end: node.end, text };
}

function tokens(count: number): string {
  return count >= 1e6 ? `${count / 1e6}M` : `${count / 1e3}K`;
}

function retoldLabel(label: string, { from, to, newId }: Retelling, result: Retold): string {
  const dollars = RATE.test(label) ? [...label.matchAll(DOLLARS)] : [];
  const amounts = dollars.map(([text]): Amount => ({ text, field: "", context: "$" }));
  const { figures, unknown } = readFigures(amounts, from, to);
  result.figures.push(...figures.filter((figure) => figure !== undefined));
  result.unknown ??= unknown?.text;
  const [before, after] = [from, to].map((model) => tokens(limitsOf(model)?.["context window"] ?? 0));
  const priced = label.replace(DOLLARS, (text) => figures.shift()?.text ?? text);
  return retell(priced, from, to, newId)
    .replace(new RegExp(String.raw`\b${before}\b`, "i"), after ?? "")
    .replace(AGEING, "")
    .replace(AGED, (_, start: string, next: string) => start + next.toUpperCase());
}

/** A constant of the same file that holds the entry's figures, as in `"claude-sonnet-4-6": SONNET_PRICES`. */
function constantBehind(name: ts.Identifier): ts.Expression | undefined {
  const { parent } = wrapped(name);
  const isValue = ts.isPropertyAssignment(parent)
    ? parent.name !== name
    : ts.isReturnStatement(parent) ||
      ts.isSpreadAssignment(parent) ||
      ts.isArrayLiteralExpression(parent) ||
      ts.isConditionalExpression(parent);
  const value = isValue ? initialOf(declarationOf(name)) : undefined;
  return value && !isFunction(value) && descendants(value, ts.isNumericLiteral).length > 0 ? value : undefined;
}

/** What `3 * 1.25` comes to: a price that is written as a share of another. */
function productOf(node: ts.Node): number | undefined {
  if (!ts.isBinaryExpression(node) || operatorOf(node) !== "*") return undefined;
  const factors = [node.left, node.right].map((it) => (ts.isNumericLiteral(it) ? Number(it.text) : NaN));
  const [left = NaN, right = NaN] = factors;
  return factors.every((it) => it >= 0.05 && it < 100) ? Number((left * right).toPrecision(12)) : undefined;
}

/** A number, or a string that is one in a table of prices. */
function isFigure(node: ts.Node): node is ts.Expression {
  if (ts.isNumericLiteral(node)) return !isScale(node) && productOf(node.parent) === undefined;
  if (ts.isBigIntLiteral(node)) return !isScale(node);
  if (productOf(node) !== undefined) return true;
  const isNumber = /^\d+(\.\d+)?$/.test(stringOf(node) ?? "");
  return isNumber && /price|pricing|cost/i.test(amountAt("", node, node).context);
}

function digitsOf(figure: ts.Node): string {
  return productOf(figure)?.toString() ?? stringOf(figure) ?? figure.getText().replace(/n$/, "");
}

function rewritten(figure: ts.Node, digits: string): string {
  return ts.isBinaryExpression(figure) ? digits : figure.getText().replace(digitsOf(figure), digits);
}

function within<T extends ts.Node>(root: ts.Node, matches: (node: ts.Node) => node is T, skips: Skips): T[] {
  return descendants(root, matches, (node) => !skips(node)).filter((node) => !skips(node));
}

export function amountsIn(root: ts.Node): Amount[] {
  return descendants(root, isFigure).map((node) => amountAt(digitsOf(node), node, root));
}

/** The new figures. A constant that holds some is written out, since other entries may share it. */
function retellFigures(root: ts.Node, { from, to, factor }: Retelling, skips: Skips): Retold {
  const own = within(root, isFigure, skips).map((node) => ({ node, amount: amountAt(digitsOf(node), node, root) }));
  const constants = within(root, ts.isIdentifier, skips).flatMap((name) => {
    const value = constantBehind(name);
    if (!value) return [];
    const amountOf = (node: ts.Node): Amount =>
      node === value ? amountAt(digitsOf(node), name, root) : amountAt(digitsOf(node), node, value);
    return { name, value, numbers: within(value, isFigure, skips).map((node) => ({ node, amount: amountOf(node) })) };
  });
  const all = [...own, ...constants.flatMap(({ numbers }) => numbers)];
  const { figures, unknown } = readFigures(
    all.map(({ amount }) => amount),
    from,
    to,
    factor,
  );
  const changesOf = (numbers: typeof all): Splice[] =>
    numbers.flatMap((number) => {
      const { node, amount } = number;
      const text = figures[all.indexOf(number)]?.text ?? amount.text;
      return text === amount.text ? [] : spliceOf(node, rewritten(node, text));
    });
  const writtenOut = constants.flatMap(({ name, value, numbers }) => {
    const inner = changesOf(numbers);
    return inner.length > 0 ? spliceOf(name, oneLine(textWith(value, inner))) : [];
  });
  const splices = [...changesOf(own), ...writtenOut];
  const unwritable = all.find(({ node }, index) => ts.isBigIntLiteral(node) && figures[index]?.text.includes("."));
  return {
    splices,
    figures: splices.length > 0 ? figures.filter((it) => it !== undefined) : [],
    unknown: (unknown ?? unwritable?.amount)?.text,
  };
}

export function retellCode(root: ts.Node, retelling: Retelling, skips: Skips = () => false): Retold {
  const result = retellFigures(root, retelling, skips);
  for (const node of within(root, isText, skips)) {
    const label = ts.isJsxText(node) ? node.text : node.getText();
    const text = label.length > MAX_LABEL ? label : retoldLabel(label, retelling, result);
    if (text !== label) result.splices.push(spliceOf(node, text));
  }
  for (const name of within(root, ts.isIdentifier, skips).filter((it) => retelling.renames?.(it))) {
    const text = retell(name.text, retelling.from, retelling.to);
    if (text !== name.text) result.splices.push(spliceOf(name, text));
  }
  return result;
}

function oneLine(code: string): string {
  return code.replace(/,(\s*[}\]])/g, "$1").replace(/\s*\n\s*/g, " ");
}

/** The comments inside a node, which speak of the old model, each with the blanks before it. */
function commentCuts(node: ts.Node): Splice[] {
  const { text } = node.getSourceFile();
  const cuts = new Map<number, Splice>();
  const cut = (pos: number, end: number): void => {
    cuts.set(pos, { start: node.getStart() + text.slice(node.getStart(), pos).trimEnd().length, end, text: "" });
  };
  const visit = (child: ts.Node): void => {
    if (ts.isJsxText(child)) return;
    if (ts.isJsxExpression(child) && !child.expression) return cut(child.getStart(), child.end);
    const comments = [
      ...(ts.getTrailingCommentRanges(text, child.pos) ?? []),
      ...(ts.getLeadingCommentRanges(text, child.pos) ?? []),
    ];
    for (const { pos, end } of comments.filter((it) => it.pos > node.getStart() && it.end <= child.getStart())) {
      cut(pos, end);
    }
    child.getChildren().forEach(visit);
  };
  visit(node);
  return [...cuts.values()];
}

/** The node's code with the splices made, and without its comments. */
export function textWith(node: ts.Node, splices: readonly Splice[]): string {
  const offset = node.getStart();
  const byStart = new Map([...commentCuts(node), ...splices].map((splice) => [splice.start, splice]));
  const shifted = [...byStart.values()]
    .sort((a, b) => a.start - b.start)
    .map(({ start, end, text }) => ({ start: start - offset, end: end - offset, text }));
  return applySplices(node.getText(), shifted);
}
