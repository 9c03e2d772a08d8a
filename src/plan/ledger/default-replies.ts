/** What the replies of a default's readers need once it moves. Their own drafts knew nothing of that id. */
import type { Model } from "../../claude/models.js";
import { NO_NEEDS } from "../../dialects/intent.js";
import { isNullish } from "../../flow/values.js";
import type { Move } from "../../requests/ids/move.js";
import type { Board } from "../board.js";
import { following, joined, type Following } from "../ids/following.js";
import { echoesOf } from "../ids/move-id.js";
import { Job } from "../job.js";
import { contentIndex } from "../replies/content-index.js";
import { proveFrameworkReply } from "../replies/framework-reply.js";

function needsProof({ request, aim, thinksNow }: Job): boolean {
  const isProved = thinksNow || (aim?.newId ?? aim?.addedId) !== undefined || request.model?.thinksByDefault === true;
  const isOtherProviders = request.id !== undefined && !request.model;
  return !isProved && !isOtherProviders && !request.alwaysForced && request.field("thinking").some(isNullish);
}

/** The Reply proof of the same request, as if it were on its way to `goal`. */
function withThinking({ request }: Job, goal: Model, board: Board): Following {
  const intent = {
    ...NO_NEEDS,
    goal,
    suits: [goal],
    runtime: true,
    keepsModel: false,
    newId: undefined,
    startsThinking: true,
  };
  const trial = new Job(request, { intent, changes: [], holds: [] }, false);
  trial.thinksNow = true;
  if (request.dialect.framework) proveFrameworkReply(trial, board);
  else contentIndex(trial, board);
  const notes = trial.notes.filter(({ status }) => status !== "hint");
  return following({ edits: trial.edits.map(({ edit }) => edit), notes, holds: trial.holds });
}

export function repliesAfter(move: Move, readers: readonly Job[], board: Board): Following {
  const { model, goal } = move;
  const unproved = goal.thinksByDefault && !model.thinksByDefault ? readers.filter(needsProof) : [];
  return joined([
    ...unproved.map((job) => board.once(job, `thinks on ${goal.id}`, () => withThinking(job, goal, board))),
    ...readers.map((job) => board.once(job, `echoes ${move.from} ${move.to}`, () => echoesOf(job, board, move))),
  ]);
}
