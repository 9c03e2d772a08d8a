import type Anthropic from "@anthropic-ai/sdk";
import { MODEL } from "./claude.js";

/** US dollars per million tokens. */
const PRICES = {
  "claude-sonnet-4-6": { input: 3, output: 15 },
  "claude-haiku-4-5": { input: 1, output: 5 },
};

export function costOf(usage: Anthropic.Usage): number {
  const { input, output } = PRICES[MODEL];
  return (usage.input_tokens * input + usage.output_tokens * output) / 1_000_000;
}
