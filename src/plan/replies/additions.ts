/** Which kinds of block a reply can have after the run that it could not have before. */
import { isOff, thinkingType } from "../../dialects/common/thinking-values.js";
import { isNullish } from "../../flow/values.js";
import type { Addition } from "../../requests/replies/specimens.js";
import type { Job } from "../job.js";

/** Whether every reply could hold thinking before the run, so that its readers have met it. */
export function thoughtBefore({ request }: Job): boolean {
  const thinks = request
    .field("thinking")
    .every((value) => (isNullish(value) ? request.model?.thinksByDefault === true : !isOff(thinkingType(value))));
  return thinks && request.forcings.length === 0;
}

export function mayThink(job: Job): boolean {
  const { aim, request, thinksNow } = job;
  if (!aim || (request.alwaysForced && !aim.unforce)) return false;
  // Between tool calls, longer text arrives as thinking blocks even with thinking off.
  const thinksBetweenCalls = aim.newId !== undefined && aim.offOnGoal === "between_tools" && request.tools.length > 0;
  return thinksNow || thinksBetweenCalls || thoughtBefore(job);
}

export function additionsOf(job: Job): Addition[] {
  if (job.request.sink.answer === "count") return [];
  const prose = job.aim?.unforce ? (["prose"] as const) : [];
  return mayThink(job) && !thoughtBefore(job) ? [...prose, "thinking"] : [...prose];
}
