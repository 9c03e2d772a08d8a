/** Thinking that is sent back must come after the same turns, `system` and `tools`, or be kept out of the history. */
import type { Parts } from "../../dialects/dialect.js";
import { holdOf, type Hold } from "../../dialects/hold.js";
import type { Intent } from "../../dialects/intent.js";
import { waysOut } from "../../requests/replies/departures.js";
import { editsToHistory } from "../../requests/replies/history-edits.js";
import { historyObjections, sentTurns, type Turn } from "../../requests/replies/history.js";
import { trailsOfTurns } from "../../requests/replies/parts.js";
import { changingLeadOf, changingPartOf } from "../../requests/replies/prefix.js";
import { isSentBack } from "../../requests/replies/sent-back.js";
import { lostTurn, outsideTurns, resumesCall, storedTurns, trimOf } from "../../requests/replies/stored-turns.js";
import type { Trail } from "../../requests/replies/trail.js";
import { ts } from "../../syntax/compiler.js";
import { isAccess, isAssignment, isCall, isIncrement } from "../../syntax/nodes.js";
import type { Board } from "../board.js";
import type { Job } from "../job.js";
import { answersCalls, mayHaveThought, thoughtBefore } from "./additions.js";
import type { Mender } from "./mend-reader.js";
import { holdFor } from "./readers.js";
import { differingPrefix, isSpelledAlike } from "./replay.js";
import { isSentToModel } from "./stray-reads.js";

const BETWEEN_CALLS =
  "Longer text between tool calls now arrives as thinking, which can be rejected where a later turn changes `system` or `tools`.";
const FIELDS = ["system", "tools"] as const;

export function proveHistory(job: Job, intent: Intent, board: Board, mender: Mender): void {
  const { request } = job;
  const { reply } = request;
  // A tool's result must go back with the thinking that led to the call.
  const needsThinking = request.tools.length > 0 || mayHaveThought(job);
  const isKeptOut = ({ holder, trail }: Turn): boolean => !needsThinking && mender.keepOutOfHistory(holder, trail);
  const edited = reply
    .once("history", () => historyObjections(reply.historyTrails, request.turns))
    .find((it) => (it.reason === "history-edited" ? !isKeptOut(it) : !thoughtBefore(job)));
  if (edited) return job.hold(holdFor(edited));
  if (intent.goal.forcing) return;

  const sent = reply.once("sent turns", () => sentTurns(reply.historyTrails));
  const spelled = differingPrefix(job, intent, board);
  // With thinking off, only a longer text between two calls becomes a thinking block.
  if (spelled && !job.thinksNow) job.hint("thinking", spelled.at, `${BETWEEN_CALLS} ${spelled.step}`);
  const changing = sent.length > 0 ? changingPrefix(job, intent, board, sent) : undefined;
  const differs = spelled && job.thinksNow ? spelled : changing;
  if (differs && !(sent.length > 0 && sent.every(isKeptOut))) return job.hold(differs);
  const lost = reply.once("lost turn", () => ({ turn: lostTurn(request) })).turn;
  if (lost && !isKeptOut(lost)) proveUnseenHistory(job, intent, board, [lost.holder.node], true);
  else if (needsThinking) proveStoredTurns(job, intent, board);
}

/** A framework's turns cannot be filtered, so their history must stay as it is. */
export function proveFrameworkHistory(job: Job, parts: Parts, board: Board): void {
  const { request, aim } = job;
  if (!aim || aim.goal.forcing) return;
  const trails = request.reply.once("turns", () => trailsOfTurns(parts));
  const sent = trails.filter(({ flow }) => isSentBack(flow)).map((trail) => ({ trail }));
  const [edit] = sent.flatMap(({ trail }) => editsToHistory(trail, request.turns));
  if (edit) return job.hold(holdFor(edit));
  const differs = sent.length > 0 && changingPrefix(job, aim, board, sent);
  if (differs) return job.hold(differs);

  const leaves = parts.reachesClient || trails.some(({ flow }) => waysOut(flow).some((it) => it.isHandedOver));
  if (sent.length > 0 || !leaves || outsideTurns(request).length === 0) return;
  const trim = trimOf(request, []);
  const cause = trim ?? changingPartOf(request, "system", "stored");
  // Loaded data, such as a user's settings, seldom changes within a conversation. The time and the last question do.
  const isLikely = trim !== undefined || /^(new )?Date\b|message/i.test(cause?.getText() ?? "");
  if (cause) reportStoredTurns(job, aim, request.sink.call, isLikely, ` They depend on ${nameOf(cause, board)}.`);
}

function changingPrefix(
  { request }: Job,
  { goal }: Intent,
  board: Board,
  turns: readonly { trail: Trail }[] | "stored",
): Hold | undefined {
  const history = turns === "stored" ? turns : turns.flatMap(({ trail }) => trail.flow.carriers);
  for (const field of FIELDS) {
    const question = `changing ${field} ${turns === "stored"}`;
    const { at } = request.reply.once(question, () => ({ at: changingPartOf(request, field, history) }));
    const slot = request.field(field)[0]?.slots[0]?.node ?? request.sink.call;
    if (at) return holdOf("prefix-may-vary", slot, { field, target: goal.id, source: nameOf(at, board) });
  }
  const lead =
    history === "stored"
      ? undefined
      : request.reply.once("changing lead", () => ({ at: changingLeadOf(request, history) })).at;
  return lead && holdOf("history-edited", lead, {});
}

function nameOf(cause: ts.Node, board: Board): string {
  const write = [cause, cause.parent].find(isAssignment);
  const source = write?.left ?? cause;
  const [word] = /[\w$.#]+/.exec(source.getText().replace(/^(new|await) /, "")) ?? [];
  const isNamed =
    word !== undefined && (ts.isIdentifier(source) || isAccess(source) || isCall(source) || isIncrement(source));
  return `${isNamed ? `\`${word}\`` : "a value"} in ${board.fileOf(source)}`;
}

/** Nothing in the code proves that a store or a client gives the turns back whole. */
function proveStoredTurns(job: Job, intent: Intent, board: Board): void {
  const { request } = job;
  const stored = request.reply.once("stored", () => storedTurns(request)).filter((at) => !isSentToModel(at, board));
  const [first, ...rest] = stored;
  if (!first) return;
  if (outsideTurns(request).length === 0) return proveResumption(job, intent, board, first);
  // A proxy passes on the prompt and the turns of a client that runs its own loop, if any.
  const isOwnLoop = thoughtBefore(job) || answersCalls(board) || request.reply.replays.length > 0;
  proveUnseenHistory(job, intent, board, [first, ...rest], isOwnLoop);
}

/** `exits` are the places where the turns go out of sight. */
function proveUnseenHistory(
  job: Job,
  intent: Intent,
  board: Board,
  exits: [ts.Node, ...ts.Node[]],
  isOwnLoop: boolean,
): void {
  const trim = trimOf(job.request, exits);
  if (trim) return job.hold(holdOf("history-edited", trim, {}));
  const differs = isOwnLoop && changingPrefix(job, intent, board, "stored");
  if (differs) return job.hold(differs);
  reportStoredTurns(job, intent, exits[0], isOwnLoop);
}

/** Another request may answer the stored call, as one does after a person has approved it. */
function proveResumption(job: Job, intent: Intent, board: Board, at: ts.Node): void {
  const { request } = job;
  const isResumer = ({ request: other }: Job): boolean => !other.dialect.framework && resumesCall(other);
  const resumers = board.once(board, "resume calls", () => board.jobs.filter(isResumer));
  const withSameTools = resumers.filter((it) => isSpelledAlike(it.request, request, "tools"));
  if (withSameTools.length === 0) return;
  if (withSameTools.some((it) => isSpelledAlike(it.request, request, "system")))
    reportStoredTurns(job, intent, at, true);
  else job.hold(holdOf("prefix-varies", at, { field: "system", target: intent.goal.id }));
}

function reportStoredTurns(job: Job, { goal }: Intent, at: ts.Node, needsReview: boolean, cause = ""): void {
  const message = `These turns can hold thinking blocks, which ${goal.id} can reject unless they come back after the same turns, \`system\` and \`tools\`.${cause} Check that the history comes back whole, that its readers select blocks by \`type\`, and that a changed prompt starts a new conversation.`;
  const marker = "these turns can hold thinking: send them back whole, under the same system and tools.";
  if (needsReview) job.review("thinking", at, message, marker);
  else job.hint("thinking", at, message);
}
