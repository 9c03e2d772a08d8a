/** What @mastra/core sends for a model that is given as a string. Sources: its manifests, and runs against a stand-in. */
import type { Model } from "../models.js";
import { anthropicAbilities, type Abilities } from "./ai-sdk.js";
import { has, type Since, type Upgrade } from "./lines.js";

export const MASTRA: Upgrade = { package: "@mastra/core", to: ["1.80.0"], peers: { zod: ["3.25.0", "4.0.0"] } };

export const MASTRA_SINCE = {
  /** `jsonPromptInjection`. */
  schemaInPrompt: ["0.24.9"],
  /** No `temperature` is sent unasked, and an agent's defaults are its `defaultOptions`. */
  one: ["1.0.0"],
} as const satisfies Record<string, Since>;

/** It has a copy of the AI SDK's provider built in, so the installed @ai-sdk/anthropic plays no part. */
export function mastraAbilities(version: string | undefined, model: Model): Abilities {
  if (has(version, MASTRA.to)) return anthropicAbilities("3.0.125", model);
  const abilities = anthropicAbilities(has(version, ["1.51.0"]) ? "3.0.93" : "2.0.33", model);
  return abilities.recognises ? abilities : { ...abilities, objects: "forced" };
}
