/** Thinking that is sent back must come after the same turns, `system` and `tools`, or be kept out of the history. */
import { holdOf, type Hold } from "../../dialects/hold.js";
import type { Intent } from "../../dialects/intent.js";
import { historyObjections, sentTurns, type Turn } from "../../requests/replies/history.js";
import { changingPartOf } from "../../requests/replies/prefix.js";
import { storedTurns, trimOf } from "../../requests/replies/stored-turns.js";
import type { Board } from "../board.js";
import type { Job } from "../job.js";
import { mayHaveThought, thoughtBefore } from "./additions.js";
import type { Mender } from "./mend-reader.js";
import { holdFor } from "./readers.js";
import { differingPrefix } from "./replay.js";
import { isSentToModel } from "./stray-reads.js";

const FIELDS = ["system", "tools"] as const;

export function proveHistory(job: Job, intent: Intent, board: Board, mender: Mender): void {
  const { request } = job;
  const { reply } = request;
  // A tool's result must go back with the thinking that led to the call.
  const needsThinking = request.tools.length > 0 || mayHaveThought(job);
  const isKeptOut = ({ holder, trail }: Turn): boolean => !needsThinking && mender.keepOutOfHistory(holder, trail);
  const edited = reply
    .once("history", () => historyObjections(request))
    .find((it) => (it.reason === "history-edited" ? !isKeptOut(it) : !thoughtBefore(job)));
  if (edited) return job.hold(holdFor(edited));
  if (intent.goal.forcing) return;

  const sent = reply.once("sent turns", () => sentTurns(request));
  const differs = differingPrefix(job, intent, board) ?? (sent.length > 0 ? changingPrefix(job, intent, sent) : undefined);
  if (differs && !(sent.length > 0 && sent.every(isKeptOut))) return job.hold(differs);
  if (needsThinking) proveStoredTurns(job, intent, board);
}

function changingPrefix({ request }: Job, { goal }: Intent, turns: readonly Turn[] | "stored"): Hold | undefined {
  const history = turns === "stored" ? turns : turns.flatMap(({ trail }) => trail.flow.carriers);
  for (const field of FIELDS) {
    const question = `changing ${field} ${turns === "stored"}`;
    const { at } = request.reply.once(question, () => ({ at: changingPartOf(request, field, history) }));
    if (at) return holdOf("prefix-may-vary", at, { field, target: goal.id });
  }
  return undefined;
}

/** Nothing in the code proves that a store or a client gives the turns back whole. */
function proveStoredTurns(job: Job, intent: Intent, board: Board): void {
  const { request } = job;
  const stored = request.reply.once("stored", () => storedTurns(request)).filter((at) => !isSentToModel(at, board));
  const [first] = stored;
  if (!first) return;
  const trim = trimOf(request, stored);
  const hold = trim ? holdOf("history-edited", trim, {}) : changingPrefix(job, intent, "stored");
  if (hold) return job.hold(hold);
  job.review(
    "thinking",
    first,
    `These turns can hold thinking blocks, which ${intent.goal.id} can reject unless they come back after the same turns, \`system\` and \`tools\`. Check that the history is loaded whole, that its readers select blocks by \`type\`, and that a changed prompt starts a new conversation.`,
    "these turns can hold thinking: send them back whole, under the same system and tools.",
  );
}
