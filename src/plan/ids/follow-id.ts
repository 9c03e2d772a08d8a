/** Everything that goes with an id. What the id reaches must follow; what only names it follows where it can. */
import { modelsNamedIn } from "../../claude/retell.js";
import { regExpOf, runMethod } from "../../flow/built-ins.js";
import { remember } from "../../model/remember.js";
import { isTyped, rowsOf, wordsOfFamily } from "../../requests/ids/mentions.js";
import type { Move, Texts } from "../../requests/ids/move.js";
import { newIdFor } from "../../requests/ids/new-id.js";
import { textOfKey, type Row } from "../../requests/ids/rows.js";
import { testWith } from "../../requests/ids/tests.js";
import { usesOfId, type IdUses, type Lookup } from "../../requests/ids/uses.js";
import { ts } from "../../syntax/compiler.js";
import { contains, descendants } from "../../syntax/nodes.js";
import { sourceOf } from "../../syntax/source.js";
import type { Board } from "../board.js";
import { type NewRow } from "./add-row.js";
import { followComparisons } from "./comparisons.js";
import { cover, partOfNewId } from "./cover.js";
import { extend, isOfOutdated } from "./extend.js";
import { following, joined, type Following } from "./following.js";
import { retellInPlace } from "./in-place.js";
import { moveInPlace, moveToNewMember } from "./names.js";

const usesByStart = new WeakMap<ts.Node, Map<string, IdUses>>();

export function usesOf(board: Board, start: ts.Node, ids: Texts): IdUses {
  const byIds = remember(usesByStart, start, () => new Map<string, IdUses>());
  return remember(byIds, `${ids.from} ${ids.to}`, () => usesOfId(start, ids, (node) => board.isPartOfRequest(node)));
}

export function newRowFor(board: Board, move: Move, texts: Texts = move): NewRow {
  const newId = (id: string): string => (id === move.from ? move.to : newIdFor(id, move.goal, board.options));
  return { ...move, from: texts.from, to: texts.to, newId };
}

/** An id that a request takes from one fixed place moves there, and its entry with it. */
function movesInPlace(board: Board, { node }: Row): boolean {
  const isOwn = (literal: ts.Node): boolean =>
    [...board.usersOf(literal)].some(({ request }) => request.idValue?.node === literal && !request.isFromMenu);
  return descendants(node, ts.isStringLiteralLike).some(isOwn);
}

function fits(key: ts.Node, { from, byPart }: Lookup): boolean {
  const text = textOfKey(key);
  if (!byPart) return text === from;
  if (!ts.isRegularExpressionLiteral(key)) return from.toLowerCase().includes(text);
  try {
    return runMethod("test", regExpOf(text), [from]) === true;
  } catch {
    // A pattern that cannot be run may match.
    return true;
  }
}

function reachedRows(board: Board, lookup: Lookup, move: Move): [Row, Following][] {
  if (lookup.from === lookup.to) return [];
  const isOfLookup = ({ key }: Row): boolean => lookup.among.some((table) => contains(table, key));
  const named = rowsOf(wordsOfFamily(board.project, move.model).filter((key) => fits(key, lookup)));
  // A table that cannot be seen may be any that has such a key.
  const isSeen = named.some(isOfLookup);
  const mayBeIt = (row: Row): boolean =>
    !board.project.isTest(sourceOf(row.key).path) && (!lookup.byPart || modelsNamedIn(textOfKey(row.key)).length > 0);
  const rows = named.filter(isSeen ? isOfLookup : mayBeIt).sort((a, b) => b.key.getWidth() - a.key.getWidth());
  return rows
    .filter((row) => !movesInPlace(board, row))
    .flatMap((row): [Row, Following][] => {
      const key = textOfKey(row.key);
      const to = lookup.byPart ? partOfNewId(key, { ...move, ...lookup }) : lookup.to;
      const model = modelsNamedIn(key)[0] ?? move.model;
      const addition = extend(row, { ...newRowFor(board, move, { from: key, to }), model });
      // A key that fits the new id too needs no entry beside it, but for new figures.
      const stillFits = lookup.byPart && fits(row.key, { ...lookup, from: lookup.to });
      return stillFits && addition.figures.length === 0 ? [] : [[row, addition]];
    });
}

/** An entry that offers the new model is safe only if every request that may be given it is ready. */
export function isReadyForOffers(board: Board): boolean {
  return board.once(board, "ready for offers", () =>
    board.jobs.every(({ status, request }) => status !== "held" || request.runtimeIds.length === 0),
  );
}

/** The entries that name the old id and are not known to be reached. The compiler ties some of them together. */
export function followByText(board: Board, move: Move, need: { isTyped: boolean; isLost: boolean }): Following {
  const row = newRowFor(board, move);
  const words = wordsOfFamily(board.project, move.model).filter((word) => textOfKey(word) === move.from);
  const isProgram = (node: ts.Node): boolean => !board.project.isTest(sourceOf(node).path);
  const rows = rowsOf(words).filter((it) => !movesInPlace(board, it));
  const isPossible = ({ edits, holds }: Following): boolean => holds.length === 0 && board.allows("model", edits);
  const typed = joined(
    rows
      .filter(
        (it) => isTyped(it) && !isOfOutdated(it) && (isProgram(it.key) || !ts.isArrayLiteralExpression(it.node.parent)),
      )
      .map((it) => extend(it, row)),
  );
  const isOffer = ({ kind, node }: Row): boolean => kind === "option" || ts.isArrayLiteralExpression(node.parent);
  const loose = rows
    .filter((it) => !isTyped(it) && isProgram(it.key) && !isOfOutdated(it) && (!isOffer(it) || isReadyForOffers(board)))
    .map((it) => extend(it, row));
  const tests = need.isLost ? words.filter(isProgram).flatMap((word) => testWith(word) ?? []) : [];
  const others = [...loose, ...tests.map((test) => cover(test, row, false))];
  const takesTyped = need.isTyped || (isPossible(typed) && isReadyForOffers(board));
  const blocking = need.isLost ? others.filter(({ holds }) => holds.length > 0) : [];
  return joined([...(takesTyped ? [typed] : []), ...others.filter(isPossible), ...blocking]);
}

/** `starts` are where the id is written or read back from a reply. `kept` go on standing for the old model. */
export function followId(
  board: Board,
  starts: readonly ts.Node[],
  move: Move,
  kept: readonly ts.Node[] = [],
): Following {
  const all = starts.map((start) => usesOf(board, start, move));
  const lookups = new Map(
    all
      .flatMap((uses) => uses.lookups)
      .map((it) => [`${it.from} ${it.byPart} ${it.among.map(({ pos, end }) => pos + end).join()}`, it]),
  );
  const rows = [...lookups.values()].flatMap((lookup) => reachedRows(board, lookup, move));
  const need = {
    isTyped: all.some((uses) => uses.isTyped) || rows.some(([row]) => isTyped(row)),
    isLost: all.some((uses) => uses.isLost),
  };
  return joined([
    ...rows.map(([, addition]) => addition),
    ...all.flatMap((uses) => [
      following({ holds: uses.holds }),
      followComparisons(board, uses, newRowFor(board, move)),
      ...uses.aliases
        .filter((alias) => !kept.includes(alias))
        .map((alias) => retellInPlace(alias, newRowFor(board, move))),
    ]),
    board.once(board, `by text ${move.from} ${move.to} ${need.isTyped} ${need.isLost}`, () =>
      followByText(board, move, need),
    ),
  ]);
}

/** Moves the id that `literal` holds, with all that depends on it. */
export function moveValue(
  board: Board,
  literal: ts.Node,
  move: Move,
  message = `Moved ${move.from} to ${move.to}.`,
): Following {
  const row = newRowFor(board, move);
  const member = moveToNewMember(board, literal, row);
  const own = member?.plan ?? moveInPlace(board, literal, row, message);
  return joined([own, followId(board, [literal], move, member?.kept)]);
}
