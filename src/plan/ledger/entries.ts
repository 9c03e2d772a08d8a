/** An old id in a table, a list or a condition is history once the new id stands beside it. */
import type { Model } from "../../claude/models.js";
import { modelMeantBy } from "../../claude/retell.js";
import type { Hold } from "../../dialects/hold.js";
import { needsProfile, newIdFor } from "../../requests/ids/new-id.js";
import { isOffer } from "../../requests/ids/offers.js";
import { spotOf } from "../../syntax/place.js";
import { sourceOf } from "../../syntax/source.js";
import type { Board } from "../board.js";
import { additionBy } from "../ids/add-row.js";
import { isReadyForOffers } from "../ids/by-text.js";
import { joined } from "../ids/following.js";
import type { Leftover } from "../ids/leftover.js";
import type { Book } from "./book.js";
import { repliesAfter } from "./default-replies.js";
import { mentioningFiles, type Mention } from "./mentions.js";
import { goalFor, openReaders, suits } from "./readers.js";
import { additionsIn } from "./tests/lists.js";

type Planner = (to: string) => Leftover | undefined;

export function settleEntry(book: Book, mention: Mention, goal: Model, planFor: Planner): void {
  book.defer(() => settle(book, mention, goal, planFor));
}

/** A condition waits for the lists: a model that users can now pick is one that it may meet. */
export function settleCondition(book: Book, mention: Mention, goal: Model, planFor: Planner): void {
  book.defer(() => settleEntry(book, mention, goal, planFor));
}

function settle(book: Book, mention: Mention, goal: Model, planFor: Planner): void {
  if (hasCurrentKin(book, mention, goal) || (!modelMeantBy(mention.id) && isInCopiedRow(book, mention))) return;
  const { board } = book;
  const readers = openReaders(board, mention.path);
  const to = newIdFor(mention.id, goal, board.options, readers[0]?.request.sink);
  const plan = planFor(to);
  if (plan?.isSettled) return;
  const [hold] = plan?.holds ?? [];
  // A request with an id of its own keeps no other request's list waiting, unless the list may be what holds it.
  const held = board.jobs.filter((job) => job.status === "held" && job.request.model === mention.model);
  const isHeldHere = held.some(({ holds }) => holds.some(({ at }) => spotOf(at).path === mention.path));
  const isOfHeld = held.length > 0 && (readers.length === 0 || isHeldHere || hold !== undefined);
  const isWaiting = isOfHeld || !isReadyForOffers(board, mention.path);
  const isWanted = book.inUse.has(goal) || (readers.length > 0 && plan?.kind !== "condition");
  // With no request in sight, nothing shows that the list is not in use.
  if (isWaiting || (!isWanted && (board.jobs.length > 0 || plan?.kind === "condition"))) return;

  const isSafe =
    isWanted && readers.every((job) => suits(job, goal, board.options)) && !needsProfile(to, readers[0]?.request.sink);
  if (isSafe && plan && !hold) {
    const move = { from: mention.id, to, model: mention.model ?? goal, goal };
    const replies = repliesAfter(move, offersModel(plan) ? readers : [], board);
    if (replies.holds[0]) return book.note("review", mention, whyItLacks(board, to, replies.holds[0]));
    if (book.apply(joined([plan, replies]))) {
      book.inUse.add(goal);
      return;
    }
  }
  const message = hold
    ? `${hold.reason} ${hold.step}`
    : `Older models are listed here, and ${goal.id} is not. Add it, once the requests that use this list suit it.`;
  book.note("review", mention, message);
}

/** Whether users can then pick the new model, so that its replies reach the requests that read their choice. */
function offersModel({ edits, textEdits, figures }: Leftover): boolean {
  const rows = edits.flatMap((edit) => additionBy(edit)?.row ?? []);
  return rows.some(isOffer) || (textEdits.length > 0 && figures.length === 0);
}

function whyItLacks(board: Board, id: string, { at, reason, step }: Hold): string {
  return `This list does not gain ${id} because of ${board.fileOf(at)}. ${reason} ${step}`;
}

/** An application's own key for a model, such as `claude-3.5-sonnet`, follows with the row that it names. */
function isInCopiedRow(book: Book, { path, offset }: Mention): boolean {
  return additionsIn(book).some(
    ({ row: { node } }) => sourceOf(node).path === path && node.pos <= offset && offset < node.end,
  );
}

/** Whether the file already lists a model of that family which need not move. */
function hasCurrentKin({ board }: Book, { path }: Mention, goal: Model): boolean {
  const mentions = mentioningFiles(board.project).find((file) => file.path === path)?.mentions ?? [];
  return mentions.some((it) => it.model?.family === goal.family && !goalFor(board, it));
}
