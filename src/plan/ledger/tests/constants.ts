/** Tests of the program's own constants, where the run raises a limit or removes a setting in them. */
import { anywhereAt } from "../../../flow/anywhere.js";
import { evaluate } from "../../../flow/evaluate.js";
import { ts } from "../../../syntax/compiler.js";
import { descendants, keyOf } from "../../../syntax/nodes.js";
import { declarationOf, isReference } from "../../../syntax/scope.js";
import { sourceOf, type Source } from "../../../syntax/source.js";
import type { Book } from "../book.js";
import { assertionsIn, expectationsOf, keysTo, type Expectation } from "./assertions.js";

const LIMIT = /^max_?(?:output_?)?tokens$/i;
const SAMPLING = /^(?:temperature|top_?[pk])$/i;

export function reportConstants(book: Book, source: Source): void {
  for (const expectation of assertionsIn(source).flatMap(expectationsOf)) {
    const { path, value } = expectation;
    const key = path.at(-1) ?? "";
    const isSetting = (LIMIT.test(key) || SAMPLING.test(key)) && ts.isNumericLiteral(value);
    if (!isSetting || book.survey.isEdited(source.path, value.getStart())) continue;
    if (!writtenFor(expectation, key).some((written) => breaks(book, written, expectation))) continue;
    const message = `This test checks a \`${key}\` that has changed with its request. Expect what it is now.`;
    book.note("review", value, message, `this \`${key}\` has changed. Expect what it is now.`);
  }
}

function isImported(name: ts.Node): boolean {
  const declaration = ts.isIdentifier(name) && isReference(name) ? declarationOf(name) : undefined;
  return ts.findAncestor(declaration, ts.isImportDeclaration) !== undefined;
}

/** The values in imported constants that the expectation can be about. */
function writtenFor({ assertion: { subject }, path }: Expectation, key: string): ts.Node[] {
  const { root, keys } = keysTo(subject);
  const valuesOf = (node: ts.Node): ts.Node[] => evaluate(node, anywhereAt(node)).map((it) => it.node);
  const keyed = (table: ts.Node): ts.Node[] =>
    descendants(table, ts.isPropertyAssignment).flatMap((it) => (keyOf(it) === key ? it.initializer : []));
  if (isImported(root) && keys.includes("mock")) return [];
  if (isImported(root)) return keys.length === path.length ? valuesOf(subject) : valuesOf(subject).flatMap(keyed);
  return tablesBehind(root).flatMap(valuesOf).flatMap(keyed);
}

/** The imported names in the list of a `test.each` or a loop that hands out `item`. */
function tablesBehind(item: ts.Expression): ts.Node[] {
  const declaration = ts.isIdentifier(item) ? declarationOf(item) : undefined;
  const owner = ts.findAncestor(declaration, (it) => ts.isCallExpression(it) || ts.isStatement(it));
  const isHandedOut = owner !== undefined && (ts.isCallExpression(owner) || ts.isForOfStatement(owner));
  return isHandedOut ? descendants(owner.expression, ts.isIdentifier).filter(isImported) : [];
}

function breaks({ survey, board }: Book, written: ts.Node, { assertion, path, value }: Expectation): boolean {
  if (!survey.isEdited(sourceOf(written).path, written.getStart())) return false;
  if (SAMPLING.test(path.at(-1) ?? "")) return true;
  const limits = [...board.usersOf(written)].map(({ settings }) => Number(settings.get("max_tokens")));
  if (/greater|above|least/i.test(assertion.matcher)) return false;
  return !/less|below|most/i.test(assertion.matcher) || limits.some((limit) => limit > Number(value.getText()));
}
