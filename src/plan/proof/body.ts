/** The Body proof: each field that can be sent is known, and suits the target. */
import { holdOf, type Hold } from "../../dialects/hold.js";
import type { Intent } from "../../dialects/intent.js";
import { gapsOf, isOpaque, wholeOf, type Value } from "../../flow/values.js";
import type { RuleName } from "../../model/result.js";
import type { Request } from "../../requests/request.js";
import type { Gap } from "../../syntax/answer.js";
import type { Board } from "../board.js";
import type { Job } from "../job.js";
import { holdForGap } from "./files.js";

export function proveBody(job: Job, intent: Intent, board: Board): void {
  const { request } = job;
  for (const hold of job.work?.holds ?? []) job.hold(hold);
  const moves = (intent.newId ?? intent.addedId) !== undefined;
  if (!moves && !intent.runtime) return;
  if (moves && !intent.goal.prefill) holdUnreadTurns(job, board);
  const encoder = request.at(["toJSON"]).find(({ kind }) => kind === "function");
  if (encoder) job.hold(holdOf("lost-value", encoder.node, { what: "A request's body", cause: "`toJSON` makes it" }));
  const choice = intent.goal.forcing ? undefined : request.hidden("choice");
  const hidden = choice ?? request.hidden("thinking");
  if (!hidden || (!moves && isSendersOwn(hidden, request))) return;
  job.hold(holdForHidden(hidden, choice ? "forced-tool-choice" : "thinking", request, intent, board));
}

/** Turns from outside are taken to end with the user's, but a file of the project's may add a prefill. */
function holdUnreadTurns(job: Job, board: Board): void {
  const { request } = job;
  for (const gap of request.model?.prefill ? gapsOf(request.field("messages")) : []) {
    const hold = gap.kind === "unread-file" || gap.kind === "unresolved" ? holdForGap(gap, board) : undefined;
    if (hold) job.hold(hold);
  }
}

/** It comes from outside the project together with the model, so whoever changes the one sees to the other. */
function isSendersOwn(value: Value, { runtimeIds, lostCallers }: Request): boolean {
  if (gapsOf([value]).length > 0) return false;
  if (value.kind === "unknown" && value.givenTo) return lostCallers.length === 0;
  return runtimeIds.every((id) => dataOf(id) === dataOf(value));
}

/** Tells apart the pieces of run-time data that values are members of. */
function dataOf(value: Value): unknown {
  if (value.kind !== "external") return wholeOf(value).node;
  return [value.module, ...value.path.slice(0, value.path.lastIndexOf("()") + 1)].join();
}

/** Names the real cause: the place where the value or its callers were lost, else that it is run-time data. */
function holdForHidden(value: Value, rule: RuleName, request: Request, { goal }: Intent, board: Board): Hold {
  const isSpread = isOpaque(value) && value.slots.length === 0;
  const key = request.keyOf(rule === "thinking" ? "thinking" : "choice").path.at(-1);
  const what = isSpread ? "Part of this request" : `This \`${key}\``;
  const isGiven = value.kind === "unknown" && value.givenTo !== undefined;
  const [gap] = [...gapsOf([value]), ...(isGiven ? request.lostCallers : [])];
  if (!gap) return holdOf("hidden-setting", value.slots.at(-1)?.node ?? value.node, { what, target: goal.id }, rule);
  return (
    holdForGap(gap, board) ??
    holdOf(
      "lost-value",
      gap.at,
      { what: isSpread ? "Part of a request" : `A request's \`${key}\``, cause: causeOf(gap) },
      rule,
    )
  );
}

function causeOf({ kind, detail }: Gap): string {
  if (kind === "computed-key") return "this key is known only at run time";
  if (kind === "limit") return "the code here is too deep or too tangled to follow";
  if (kind === "escapes") return `it goes into ${detail ? `\`${detail}\`` : "code"}, which cannot be followed`;
  return `this ${detail ?? "syntax"} is not understood`;
}
