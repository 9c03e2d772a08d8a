import type { CallNode } from "../../syntax/nodes.js";
import type { Source } from "../../syntax/source.js";
import { AI_SDK_MODEL } from "../clues.js";
import { mastraSiteAt } from "../mastra/agents.js";
import type { Sink } from "../sink.js";
import { aiSiteAt } from "./calls.js";
import { sinkOf } from "./sink.js";
import type { Site } from "./site.js";
import { straySiteAt } from "./strays.js";

function siteAt(call: CallNode): Site | undefined {
  return aiSiteAt(call) ?? mastraSiteAt(call);
}

function isSite(call: CallNode): boolean {
  return siteAt(call) !== undefined;
}

/** Requests through the AI SDK, and through Mastra, which is built on it. */
export function findAiSdkSinks({ calls, text }: Source): Sink[] {
  const makesModels = AI_SDK_MODEL.test(text);
  return calls.flatMap((call) => {
    const site = siteAt(call) ?? (makesModels ? straySiteAt(call, isSite) : undefined);
    return (site && sinkOf(site)) ?? [];
  });
}
