/** The proofs that take several placers. */
import type { Intent } from "../../dialects/intent.js";
import type { Board } from "../board.js";
import { forcedToolChoice } from "../forcing/unforce.js";
import type { Job } from "../job.js";
import { placeChanges } from "../place/index.js";
import { contentIndex } from "../replies/content-index.js";
import { proveFrameworkReply } from "../replies/framework-reply.js";
import { provePrefillFlag } from "../replies/prefill-flag.js";
import { moveWithConversation } from "../replies/replay.js";
import { sdkVersion } from "../sdk-version.js";
import { removeStaleCasts } from "../stale-casts.js";
import { strictTool } from "../strict/strict-tool.js";
import { conversionFor, convert } from "../structured/index.js";

export function proveSettings(job: Job, intent: Intent, board: Board): void {
  const conversion = conversionFor(job, board);
  if (!job.request.dialect.framework && !conversion) forcedToolChoice(job, intent, board);
  placeChanges(job, board);
  if (conversion) convert(job, conversion, board);
}

export function proveReply(job: Job, intent: Intent, board: Board): void {
  provePrefillFlag(job, intent);
  if (job.request.dialect.framework) return proveFrameworkReply(job, board);
  sdkVersion(job, board);
  moveWithConversation(job, board);
  mendAround(job, board);
}

/** What a framework would do by itself: the SDK's types, the readers of the reply, and the tools. */
export function mendAround(job: Job, board: Board): void {
  if (job.request.dialect.framework) return;
  removeStaleCasts(job);
  if (job.hasFormat) return;
  contentIndex(job, board);
  strictTool(job, board);
}
