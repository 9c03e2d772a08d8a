/** The entries that name the old id and are not known to be reached by it. */
import { modelMeantBy, modelsNamedIn } from "../../claude/retell.js";
import { holdOf, type Hold } from "../../dialects/hold.js";
import { isCalledInTurn } from "../../requests/ids/lists.js";
import { isTyped, keysInTests, rowsOf, wordsOfFamily } from "../../requests/ids/mentions.js";
import type { Move } from "../../requests/ids/move.js";
import { isOffer } from "../../requests/ids/offers.js";
import { textOfKey, type Row } from "../../requests/ids/rows.js";
import { testWith } from "../../requests/ids/tests.js";
import { ts } from "../../syntax/compiler.js";
import { descendants } from "../../syntax/nodes.js";
import { sourceOf } from "../../syntax/source.js";
import type { Board } from "../board.js";
import type { Job } from "../job.js";
import { openReaders, suits } from "../ledger/readers.js";
import { newRowFor } from "./add-row.js";
import { cover } from "./cover.js";
import { extend, isOfOutdated } from "./extend.js";
import { following, joined, type Following } from "./following.js";
import type { Surroundings } from "./surroundings.js";

export interface Need {
  /** The id must fit a type that lists ids, so all that the compiler ties to such a type must follow. */
  isTyped: boolean;
  /** The id goes where it cannot be followed, so it may reach any entry or test. */
  isLost: boolean;
  /** Where the id can get to, if not everywhere. */
  near?: Surroundings;
}

/** Whether no request that may be given an id from this file is held. */
export function isReadyForOffers(board: Board, path: string): boolean {
  return openReaders(board, path).every(({ status }) => status !== "held");
}

/** An id that users can choose, or that a page sends, is safe only if every request that may be given it suits it. */
export function unreadyReader(board: Board, at: ts.Node, { to, goal }: Move): Hold[] {
  const { path } = sourceOf(at);
  // The request for one entry of a picker is sent with that id alone.
  const takesAnyId = ({ request }: Job): boolean => request.runtimeIds.some((id) => id !== request.idValue);
  const reader = board.once(at.getSourceFile(), `unready for ${goal.id}`, () =>
    openReaders(board, path).find((job) => takesAnyId(job) && !suits(job, goal, board.options)),
  );
  if (reader?.status === "held") return reader.holds;
  return reader ? [holdOf("reader-not-ready", at, { to, file: board.fileOf(reader.request.outermostCall) })] : [];
}

/** An id that a request takes from one fixed place moves there, and its entry with it. */
export function movesInPlace(board: Board, { node, key }: Row): boolean {
  const [model] = modelsNamedIn(textOfKey(key));
  const isOwn = (literal: ts.StringLiteralLike): boolean =>
    modelMeantBy(literal.text) === model &&
    [...board.usersOf(literal)].some(({ request }) => request.idValue?.node === literal && !request.isFromMenu);
  return descendants(node, ts.isStringLiteralLike).some(isOwn);
}

export function followByText(board: Board, move: Move, need: Need): Following {
  const question = ["by text", move.from, move.to, need.isTyped, need.isLost, need.near?.key].join();
  return board.once(board, question, () => entriesByText(board, move, need));
}

function entriesByText(board: Board, move: Move, need: Need): Following {
  const newRow = newRowFor(board, move);
  const isWanted = (word: ts.Node): boolean => textOfKey(word) === move.from && need.near?.includes(word) !== false;
  const isPossible = ({ edits, holds }: Following): boolean => holds.length === 0 && board.allows("model", edits);
  const isReady = (row: Row): boolean => !isOffer(row) || unreadyReader(board, row.key, move).length === 0;
  const staying = (keys: ts.Node[]): Row[] =>
    rowsOf(keys).filter((row) => !movesInPlace(board, row) && !isOfOutdated(row));
  const words = wordsOfFamily(board.project, move.model).filter(isWanted);
  const rows = staying(words);

  const typedRows = rows.filter(isTyped);
  const inProgram = joined(typedRows.map((row) => extend(row, newRow)));
  // A test's table over a type that grows must compile too.
  const inTests = inProgram.edits.length > 0 ? keysInTests(board.project, move.from).filter(isWanted) : [];
  const ofTests = staying(inTests).filter((it) => isTyped(it) && !isOffer(it));
  const typed = joined([inProgram, ...ofTests.map((row) => extend(row, newRow))]);
  const waits =
    typed.edits.length > 0 ? typedRows.filter(isOffer).flatMap(({ key }) => unreadyReader(board, key, move)) : [];
  const tied = joined([typed, following({ holds: waits })]);

  const tests = need.isLost ? words.flatMap((word) => testWith(word) ?? []) : [];
  const others = [
    ...rows
      .filter((row) => !isTyped(row) && !isCalledInTurn(row.key) && isReady(row))
      .map((row) => extend(row, newRow)),
    ...tests.map((test) => cover(test, newRow, false)),
  ];
  return joined([
    ...(need.isTyped || isPossible(tied) ? [tied] : []),
    ...others.filter((part) => isPossible(part) || (need.isLost && part.holds.length > 0)),
  ]);
}
