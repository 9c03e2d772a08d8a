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
  if (effort)
    job.hold({
      rule: "thinking",
      at: effort.node,
      reason: `${goal.id} takes no effort.`,
      remedy: "Remove the effort, and run again.",
    });
  const choice = goal.forcing ? undefined : request.hidden("choice");
  const thinking = request.hidden("thinking");
  const hidden = choice ?? thinking;
  if (!hidden) return;
  const isSpread = isOpaque(hidden) && hidden.slots.length === 0;
  const what = isSpread ? "Part of this request" : `This \`${choice ? "tool_choice" : "thinking"}\``;
  job.hold({
    rule: choice ? "forced-tool-choice" : "thinking",
    at: hidden.slots.at(-1)?.node ?? hidden.node,
    reason: `${what} is known only at run time, and may be something that ${goal.id} rejects.`,
    remedy: "Check that this never forces a tool or disables thinking, then run with --unsafe.",
  });
}
