/** Which kinds of block a reply can have after the run that it could not have before. */
import { isOff, thinkingType } from "../../dialects/common/thinking-values.js";
import { isNullish, type Value } from "../../flow/values.js";
import type { Addition } from "../../requests/replies/specimens.js";
import { outsideTurns } from "../../requests/replies/stored-turns.js";
import type { Request } from "../../requests/request.js";
import type { Board } from "../board.js";
import type { Job } from "../job.js";

function thinks(thinking: Value, { model }: Request): boolean {
  return isNullish(thinking) ? model?.thinksByDefault === true : !isOff(thinkingType(thinking));
}

/** Whether every reply could hold thinking before the run, so that its readers have met it. */
export function thoughtBefore({ request }: Job): boolean {
  return request.field("thinking").every((value) => thinks(value, request)) && request.forcings.length === 0;
}

/** Whether any could, so that the code may rely on getting it. */
export function mayHaveThought({ request }: Job): boolean {
  return !request.alwaysForced && request.field("thinking").some((value) => thinks(value, request));
}

/** The model goes on from its thinking when it gets a tool's result, so that must be sent back. */
export function reasonsInToolLoop(job: Job): boolean {
  return job.request.tools.length > 0 && mayThink(job);
}

/** Whether any code in the project sends a tool's result. */
export function answersCalls({ project }: Board): boolean {
  return project.search.filesMatching(/tool_result|toolResult|toolRunner/).length > 0;
}

/** Whether such thinking can come back from a store or a client, to this request or to one that answers its calls. */
export function mayComeBack(job: Job, board: Board): boolean {
  const takesTurns = ({ request }: Job): boolean =>
    !request.dialect.framework && request.tools.length > 0 && outsideTurns(request).length > 0;
  if (!reasonsInToolLoop(job)) return false;
  if (job.request.alwaysForced) return takesTurns(job) && answersCalls(board);
  return board.once(board, "takes turns from outside", () => board.jobs.some(takesTurns));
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
