/** Everything that goes with an id. What the id reaches must follow; what only names it follows where it can. */
import { findModel } from "../../claude/models.js";
import { modelMeantBy, modelsNamedIn } from "../../claude/retell.js";
import { holdOf } from "../../dialects/hold.js";
import { anywhereAt } from "../../flow/anywhere.js";
import { evaluate } from "../../flow/evaluate.js";
import { follow, methodOfHolder } from "../../flow/flow.js";
import { remember } from "../../model/remember.js";
import { decisionOf, type Decision } from "../../requests/ids/deciders.js";
import { isTyped, readsOfMember, rowsOf, wordsOfFamily } from "../../requests/ids/mentions.js";
import type { Move, Texts } from "../../requests/ids/move.js";
import { newIdFor } from "../../requests/ids/new-id.js";
import { rowAround, textOfKey, type Row } from "../../requests/ids/rows.js";
import { choiceBy, testWith, type IdTest } from "../../requests/ids/tests.js";
import { usesOfId, type Comparison, type IdUses, type Lookup } from "../../requests/ids/uses.js";
import { ts } from "../../syntax/compiler.js";
import { contains, descendants, keyOf, stringOf, unwrap } from "../../syntax/nodes.js";
import { sourceOf } from "../../syntax/source.js";
import type { Board } from "../board.js";
import { addRow, type NewRow } from "./add-row.js";
import { addBranch, cover, namesGoal, partOfNewId } from "./cover.js";
import { following, joined, type Following } from "./following.js";
import { retellInPlace } from "./in-place.js";

const usesByStart = new WeakMap<ts.Node, Map<string, IdUses>>();
const OUTDATED_LIST = /legacy|deprecated|retired|obsolete|removed|unsupported|block|deny|denied|exclu|(?:\b|_)old/i;

export function usesOf(board: Board, start: ts.Node, ids: Texts): IdUses {
  const byIds = remember(usesByStart, start, () => new Map<string, IdUses>());
  return remember(byIds, `${ids.from} ${ids.to}`, () => usesOfId(start, ids, (node) => board.isPartOfRequest(node)));
}

export function newRowFor(board: Board, move: Move, texts: Texts = move): NewRow {
  const newId = (id: string): string => (id === move.from ? move.to : newIdFor(id, move.goal, board.options));
  return { ...move, from: texts.from, to: texts.to, newId };
}

/** What the tests of membership in a list decide. */
function decisionOfList({ node, key }: Row): Decision {
  const list = node.parent;
  if (!ts.isArrayLiteralExpression(list) || unwrap(node as ts.Expression) !== key) return "other";
  const start = ts.isNewExpression(list.parent) ? list.parent : list;
  const methods = follow([{ node: start, frame: anywhereAt(list) }]).holders.flatMap(
    (it) => methodOfHolder(it.node) ?? [],
  );
  const decisions = new Set(
    methods.filter(({ name }) => /^(includes|has|some|indexOf)$/.test(name)).map(({ call }) => decisionOf(call)),
  );
  return decisions.size > 1 ? "both" : ([...decisions][0] ?? "other");
}

/** An entry that sends an old id on to a later one, which no entry for the new id should imitate. */
function isUpgrade({ node }: Row, { model }: Move): boolean {
  const models = descendants(node, ts.isStringLiteralLike).flatMap(({ text }) => modelMeantBy(text) ?? []);
  const isPair = ts.isPropertyAssignment(node) && modelMeantBy(keyOf(node) ?? "") && stringOf(node.initializer);
  return Boolean(isPair) && models.some((it) => it.family === model.family && it.version > model.version);
}

export function isOfOutdated({ node }: Row): boolean {
  const named = ts.findAncestor(
    node.parent,
    (it) => ts.isVariableDeclaration(it) || ts.isPropertyAssignment(it) || ts.isTypeAliasDeclaration(it),
  );
  return OUTDATED_LIST.test((named && keyOf(named)) ?? "");
}

/** Whether the table is about old models as such, so that the new one has no place in it. */
export function isHistory(row: Row, move: Move): boolean {
  return isUpgrade(row, move) || decisionOfList(row) === "settings";
}

/** The entry for the new model, and the same for each place that names the entry's constant. */
export function extend(row: Row, move: NewRow): Following {
  if (isHistory(row, move)) return following();
  if (isOfOutdated(row) || decisionOfList(row) === "both")
    return following({ holds: [holdOf("entry-missing", row.key, move)] });
  const own = addRow(row, move);
  return own.edits.length === 0 ? own : joined([own, ...rowsOf(readsOfMember(row)).map((user) => addRow(user, move))]);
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
  return from.includes(text.slice(1, text.lastIndexOf("/")).replace(/^\^|\$$|\\/g, ""));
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

function finalIdOf(board: Board, literal: ts.Node): string | undefined {
  const [user] = [...board.usersOf(literal)].filter(({ request }) => request.idValue?.node === literal);
  return user?.finalId ?? stringOf(literal);
}

/** Of two ids that the code tells apart and that have one target, the older stays. */
function merges(board: Board, { rivals }: IdUses, move: Move): Following {
  const holds = rivals.flatMap(({ at, literal }) => {
    const other = stringOf(literal) ?? "";
    const isNewer = (findModel(other)?.version ?? 0) > move.model.version;
    const isSent = board.usersOf(literal).size > 0;
    return isNewer && isSent && finalIdOf(board, literal) === move.to
      ? holdOf("ids-merge", at, { ...move, other })
      : [];
  });
  return following({ holds });
}

function followComparison(board: Board, comparison: Comparison, move: Move, uses: IdUses): Following {
  const {
    test,
    matches: [before, after],
    isSameOverall,
  } = comparison;
  const row = newRowFor(board, move, comparison);
  const [rival] = evaluate(test.pattern, anywhereAt(test.pattern)).map(({ node }) => node);
  const isEntry = rival !== undefined && rival !== test.pattern && rowAround(rival) !== undefined;
  if (namesGoal(test, row) || (rival && finalIdOf(board, rival) === move.to)) return following();
  if (isEntry && !ts.isPropertyAccessExpression(test.pattern)) return following();
  if (before && (after || isSameOverall)) return withoutHolds(addBranch(test, row));
  if (before === after && before !== undefined) return following();
  const text = rival?.getText() ?? "";
  // A test that only the new id passes was written for it, unless it matches by chance.
  const isMeant = after === true && (test.kind !== "text" || /[a-z]{4}|5[-.]5/.test(text));
  const isBeside = before === undefined && !/\d/.test(text);
  if (isSameOverall || isMeant || isBeside) return following();
  if (before)
    return cover(
      test,
      row,
      uses.aliases.some((alias) => contains(test.node, alias)),
    );
  return following({ holds: decisionOf(test.node) === "settings" ? [] : [holdOf("condition-flips", test.node, row)] });
}

function withoutHolds(part: Following | undefined): Following {
  return part?.holds.length === 0 ? part : following();
}

/** A test that no id is known to reach. One that replaces the old id by another is a migration of stored data. */
export function followStrayTest(test: IdTest, move: NewRow): Following {
  const rewrites = /claude-/.test(choiceBy(test)?.branch.getText() ?? "");
  if (namesGoal(test, move)) return following();
  return rewrites ? following({ holds: [holdOf("condition-flips", test.node, move)] }) : cover(test, move, false);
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
  const others = [...loose, ...tests.map((test) => followStrayTest(test, row))];
  const takesTyped = need.isTyped || (isPossible(typed) && isReadyForOffers(board));
  const blocking = need.isLost ? others.filter(({ holds }) => holds.length > 0) : [];
  return joined([...(takesTyped ? [typed] : []), ...others.filter(isPossible), ...blocking]);
}

/** `starts` are where the id is written, and where it is read back from a reply. */
export function followId(board: Board, starts: readonly ts.Node[], move: Move): Following {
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
      merges(board, uses, move),
      ...uses.comparisons.map((comparison) => followComparison(board, comparison, move, uses)),
      ...uses.aliases.map((alias) => retellInPlace(alias, newRowFor(board, move))),
    ]),
    board.once(board, `by text ${move.from} ${move.to} ${need.isTyped} ${need.isLost}`, () =>
      followByText(board, move, need),
    ),
  ]);
}
