/** How high an output limit goes. */
import { NON_STREAMING_MAX_TOKENS } from "../../claude/sdk.js";
import { THINKING_ROOM } from "../../dialects/intent.js";
import type { Job } from "../job.js";

export const TEXT_GROWTH = 1.3;
/** Every current model can write this much. */
export const MAX_OUTPUT = 64_000;

export interface Need {
  thinks: boolean;
  ceiling: number;
}

export function ceilingOf({ request }: Job): number {
  const isCapped = request.sink.sdk && !request.streams && request.sink.answer !== "batch";
  return isCapped ? Math.floor(NON_STREAMING_MAX_TOKENS / 1000) * 1000 : MAX_OUTPUT;
}

export function roundUp(tokens: number): number {
  const unit = tokens > 2000 ? 1000 : 100;
  return Math.ceil(tokens / unit) * unit;
}

/** A round limit with the room that is needed. */
export function roomy(limit: number, { thinks, ceiling }: Need): number {
  const wanted = thinks ? Math.round((limit + THINKING_ROOM) / 1000) * 1000 : roundUp(limit * TEXT_GROWTH);
  return Math.min(ceiling, wanted);
}
