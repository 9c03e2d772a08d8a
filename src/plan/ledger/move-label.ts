/** Moves an id that only says which model was called. */
import type { Model } from "../../claude/models.js";
import { newIdFor } from "../../requests/ids/new-id.js";
import type { Job } from "../job.js";
import type { Book, Repair } from "./book.js";
import type { Mention } from "./mentions.js";

/** False if the label does not describe requests that were on its model. */
export function moveLabel(
  book: Book,
  mention: Mention,
  goal: Model,
  jobs: readonly Job[],
  repairFor?: (to: string) => Repair | string,
): boolean {
  const described = jobs.filter(({ request }) => request.model === mention.model);
  const [first] = described;
  if (!first) return false;
  const moved = described.filter(({ aim }) => aim?.newId !== undefined);
  if (moved.length === 0) {
    book.staying.add(mention);
    return true;
  }
  const to =
    first.request.id === mention.id && first.aim?.newId
      ? first.aim.newId
      : newIdFor(mention.id, goal, book.board.options);
  const repair =
    moved.length === described.length
      ? repairFor?.(to)
      : `Only some of the requests that this describes moved to ${to}. Record the reply's own \`model\` here.`;
  if (typeof repair === "string") book.leave(mention, "review", repair);
  else if (!book.move(mention, to, `This now names ${to}, the model that is called.`, repair)) {
    book.leave(
      mention,
      "review",
      `This says ${mention.id}, but the request that it describes moved. Change it to ${to}.`,
    );
  }
  return true;
}
