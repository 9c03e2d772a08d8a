/** A test that expects a whole list or table, or its length, expects the entry that it gained. */
import { replace } from "../../../edits/edit.js";
import { uniqueBy } from "../../../model/unique.js";
import { tablesAt } from "../../../requests/ids/lookups.js";
import { entryOf } from "../../../requests/ids/menu.js";
import { keysBeside, textOfKey, type Row } from "../../../requests/ids/rows.js";
import { ts } from "../../../syntax/compiler.js";
import { contains, dottedName, isAccess, keyOf } from "../../../syntax/nodes.js";
import type { Source } from "../../../syntax/source.js";
import { additionBy, copyRow, type Addition } from "../../ids/add-row.js";
import type { Book } from "../book.js";
import type { Mention } from "../mentions.js";
import { distanceTo } from "../reach.js";
import { stringAt } from "../roles.js";
import { assertionsIn, resolved, type Assertion } from "./assertions.js";

const EXACT = /equal|^(?:toBe|is|eql|same|members)$/i;

/** The entries that the run adds to the program's tables. */
export function additionsIn({ board, code }: Book): Addition[] {
  const edits = [...board.jobs.flatMap((job) => job.edits.map(({ edit }) => edit)), ...code];
  return [...new Set(edits.flatMap((edit) => additionBy(edit) ?? []))];
}

/** Returns the mentions that are no part of such a list. */
export function repairLists(
  book: Book,
  source: Source,
  mentions: readonly Mention[],
  all: readonly Addition[],
): Mention[] {
  const isReached = ({ row }: Addition): boolean =>
    distanceTo(book.board.project, source.path, [row.node.getSourceFile().fileName]) < Infinity;
  const additions = all.filter(isReached);
  const assertions = additions.length > 0 ? assertionsIn(source).filter(({ isNegated }) => !isNegated) : [];
  for (const assertion of assertions) repairLength(book, assertion, additions);

  const expected = assertions.filter(({ matcher }) => EXACT.test(matcher)).flatMap((it) => it.expected.map(resolved));
  const rows = new Map(mentions.map((mention) => [mention, rowAt(source, mention, expected)]));
  const copies = new Set<ts.Node>();
  for (const own of rows.values()) {
    const twins = additions.filter(({ row }) => own && isCopyOf(row, own));
    // Several tables may list the same ids, and the copy gains each new one once.
    for (const twin of uniqueBy(twins, ({ move }) => move.to)) expectEntry(book, own as Row, twin);
    if (own && twins.length > 0) copies.add(own.node.parent);
  }
  return mentions.filter((mention) => !copies.has(rows.get(mention)?.node.parent as ts.Node));
}

function rowAt(source: Source, mention: Mention, expected: readonly ts.Node[]): Row | undefined {
  const string = stringAt(source, mention);
  return string && expected.some((it) => contains(it, string)) ? entryOf(string) : undefined;
}

function isCopyOf(row: Row, copy: Row): boolean {
  const idsOf = (it: Row): string => keysBeside(it).map(textOfKey).sort().join();
  const isAlike = row.siblings.length === copy.siblings.length && textOfKey(row.key) === textOfKey(copy.key);
  return isAlike && idsOf(row) === idsOf(copy);
}

function expectEntry(book: Book, own: Row, { row, move, place }: Addition): void {
  const isInOrder = own.siblings.indexOf(own.node) === row.siblings.indexOf(row.node);
  const node = own.siblings[row.siblings.indexOf(place.anchor.node)] as ts.Node;
  const { edits, holds } = copyRow(own, move, isInOrder ? { ...place, anchor: { ...own, node } } : undefined);
  if (holds.length === 0 && book.fix(own.key, `This test now expects the entry for ${move.to} too.`, { edits })) return;
  book.note("review", own.key, `The list that this test expects gained ${move.to}. Expect that entry too.`);
}

/** The list whose length is asserted. */
function countedBy({ matcher, subject }: Assertion): ts.Expression | undefined {
  if (/^(?:toHaveLength|lengthOf)$/.test(matcher)) return subject;
  return EXACT.test(matcher) && isAccess(subject) && /^(?:length|size)$/.test(keyOf(subject) ?? "")
    ? subject.expression
    : undefined;
}

function repairLength(book: Book, assertion: Assertion, additions: readonly Addition[]): void {
  const [count] = assertion.expected;
  const list = countedBy(assertion);
  if (!list || !count || !ts.isNumericLiteral(count)) return;
  const value = resolved(list);
  const isOfKeys = ts.isCallExpression(value) && dottedName(value.expression).startsWith("Object.");
  const tables = tablesAt((isOfKeys && value.arguments[0]) || value);
  const isCounted = ({ row }: Addition): boolean =>
    row.siblings.length === Number(count.text) &&
    tables.some((it) => it === row.node.parent || it === row.node.parent.parent);
  const length = Number(count.text) + additions.filter(isCounted).length;
  if (length === Number(count.text)) return;
  book.fix(count, `This test now expects ${length} entries.`, { edits: [replace(count, String(length))] });
}
