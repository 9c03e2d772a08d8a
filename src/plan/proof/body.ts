import { holdOf } from "../../dialects/hold.js";
import { isOpaque } from "../../flow/values.js";
import type { Intent } from "../intent.js";
import type { Job } from "../job.js";

/** Holds a request whose move cannot be proved valid: a prefill, or settings that cannot be seen. */
export function provable(job: Job, { goal, newId }: Intent): void {
  const { request } = job;
  const { prefill } = request;
  if (prefill && !goal.prefill) job.hold(holdOf("prefill", prefill.node, { target: goal.id }));
  if (newId === undefined) return;
  const [effort] = goal.effort ? [] : request.sent("effort");
  if (effort) job.hold(holdOf("no-effort", effort.node, { target: goal.id }));
  const choice = goal.forcing ? undefined : request.hidden("choice");
  const thinking = request.hidden("thinking");
  const hidden = choice ?? thinking;
  if (!hidden) return;
  const isSpread = isOpaque(hidden) && hidden.slots.length === 0;
  const what = isSpread ? "Part of this request" : `This \`${choice ? "tool_choice" : "thinking"}\``;
  const at = hidden.slots.at(-1)?.node ?? hidden.node;
  job.hold(holdOf("hidden-setting", at, { what, target: goal.id }, choice ? "forced-tool-choice" : "thinking"));
}
