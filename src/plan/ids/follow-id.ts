/** Everything that goes with an id. What the id reaches must follow; what only names it follows where it can. */
import { modelsNamedIn } from "../../claude/retell.js";
import { remember } from "../../model/remember.js";
import { isTyped, rowsOf, wordsForTables } from "../../requests/ids/mentions.js";
import type { Move, Texts } from "../../requests/ids/move.js";
import { textOfKey, type Row } from "../../requests/ids/rows.js";
import { matchesPattern } from "../../requests/ids/tests.js";
import { usesOfId, type IdUses, type Lookup } from "../../requests/ids/uses.js";
import { ts } from "../../syntax/compiler.js";
import { contains } from "../../syntax/nodes.js";
import { sourceOf } from "../../syntax/source.js";
import type { Board } from "../board.js";
import { newRowFor } from "./add-row.js";
import { followByText, movesInPlace, unreadyReader } from "./by-text.js";
import { columnHolds } from "./columns.js";
import { followComparisons } from "./comparisons.js";
import { partOfNewId } from "./cover.js";
import { keepInTypes } from "./derived-types.js";
import { extend } from "./extend.js";
import { following, joined, type Following } from "./following.js";
import { retellInPlace } from "./in-place.js";
import { retellKeyedLabels } from "./keyed-labels.js";
import { followLiteralReads } from "./literal-reads.js";
import { moveInPlace, moveToNewMember } from "./names.js";
import { remadeHolds } from "./remade.js";
import { EVERYWHERE, surroundingsOf, type Surroundings } from "./surroundings.js";
import { variableHolds } from "./variables.js";

const usesByStart = new WeakMap<ts.Node, Map<string, IdUses>>();

export function usesOf(board: Board, start: ts.Node, ids: Texts): IdUses {
  const byIds = remember(usesByStart, start, () => new Map<string, IdUses>());
  return remember(byIds, `${ids.from} ${ids.to}`, () => usesOfId(start, ids, (node) => board.isPartOfRequest(node)));
}

/** What another program of the repository does with the same id is the ledger's, unless the id is posted to it. */
export function surroundingsOfId(board: Board, start: ts.Node, ids: Texts): Surroundings {
  return usesOf(board, start, ids).posts.length > 0 ? EVERYWHERE : surroundingsOf(start);
}

function fits(key: ts.Node, { from, byPart }: Lookup): boolean {
  const text = textOfKey(key);
  if (!byPart) return text === from;
  // A pattern that cannot be run may match.
  return ts.isRegularExpressionLiteral(key) ? matchesPattern(key, from) !== false : from.toLowerCase().includes(text);
}

function reachedRows(board: Board, lookup: Lookup, move: Move, near: Surroundings): [Row, Following][] {
  if (lookup.from === lookup.to) return [];
  const isOfLookup = ({ key }: Row): boolean => lookup.among.some((table) => contains(table, key));
  const named = rowsOf(wordsForTables(board.project, move.model, lookup.among).filter((key) => fits(key, lookup)));
  // A table that cannot be seen may be any that has such a key.
  const isSeen = named.some(isOfLookup);
  const mayBeIt = (row: Row): boolean =>
    !board.project.isTest(sourceOf(row.key).path) &&
    near.includes(row.key) &&
    (!lookup.byPart || modelsNamedIn(textOfKey(row.key)).length > 0);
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
  const near = surroundingsOfId(board, starts[0] as ts.Node, move);
  const rows = [...lookups.values()].flatMap((lookup) => reachedRows(board, lookup, move, near));
  const need = {
    near,
    isTyped: all.some((uses) => uses.isTyped) || rows.some(([row]) => isTyped(row)),
    isLost: all.some((uses) => uses.isLost),
  };
  return joined([
    ...rows.map(([, addition]) => addition),
    ...[...lookups.values()].map((lookup) => followLiteralReads(board, lookup, move)),
    following({ holds: [...lookups.values()].flatMap((lookup) => variableHolds(board, lookup)) }),
    ...all.flatMap((uses) => [
      following({ holds: [...uses.holds, ...uses.posts.flatMap((post) => unreadyReader(board, post, move))] }),
      following({ holds: remadeHolds(board, uses, move) }),
      followComparisons(board, uses, newRowFor(board, move)),
      ...uses.aliases
        .filter((alias) => !kept.includes(alias))
        .map((alias) => retellInPlace(alias, newRowFor(board, move))),
    ]),
    board.once(board, `by text ${move.from} ${move.to} ${need.isTyped} ${need.isLost} ${near.key}`, () =>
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
  const own = member
    ? [member.plan]
    : [
        moveInPlace(board, literal, row, message),
        keepInTypes(literal, usesOf(board, literal, move).aliases, row),
        retellKeyedLabels(literal, row),
      ];
  const stored = following({ holds: columnHolds(board, move) });
  return joined([...own, stored, followId(board, [literal], move, member?.kept)]);
}
