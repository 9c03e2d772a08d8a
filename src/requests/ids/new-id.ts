import { respell, type Model } from "../../claude/models.js";
import { lacksProfile } from "../../claude/platforms.js";
import type { Sink } from "../../dialects/sink.js";
import type { Options } from "../../model/result.js";

/** The id that takes the place of `id`. A Bedrock prefix stays unless it is not valid and the options name one. */
export function newIdFor(id: string, goal: Model, options: Options, sink?: Sink): string {
  const router = sink?.router;
  const plain = respell(id, goal, { router });
  return needsProfile(plain, sink) ? respell(id, goal, { router, profile: options.bedrockProfile }) : plain;
}

export function needsProfile(id: string, sink?: Sink): boolean {
  return lacksProfile(id) && !sink?.takesBareIds;
}
