/**
 * Published prices and limits. Read from Anthropic's price list and model pages; not checked live. Those of the 3.x
 * models and Opus 4 are unconfirmed: they serve only to recognise an old row, and are never written.
 */
import type { Model } from "./models.js";

export const PRICES_AS_OF = "2027-01-04";
export const PRICES_SOURCE = "https://platform.claude.com/docs/en/about-claude/pricing";

export const PRICE_NAMES = [
  "input",
  "output",
  "cache write",
  "cache read",
  "1-hour cache write",
  "batch input",
  "batch output",
] as const;
export type PriceName = (typeof PRICE_NAMES)[number];

/** US dollars per million tokens on the Claude API. A price that is not published is left out. */
export type Prices = Partial<Record<PriceName, number>> & { input: number; output: number };

export interface Limits {
  "context window": number;
  "output limit": number;
}

/** Bedrock's regional profiles, such as `us.` and `eu.`, cost this much more than `global.`. */
export const REGIONAL_FACTOR = 1.1;

function listed(input: number, output: number, write: number, longWrite: number, read: number): Prices {
  return {
    input,
    output,
    "cache write": write,
    "1-hour cache write": longWrite,
    "cache read": read,
    "batch input": input / 2,
    "batch output": output / 2,
  };
}

const SONNET_4 = listed(3, 15, 3.75, 6, 0.3);
const OPUS_4 = listed(15, 75, 18.75, 30, 1.5);
const OPUS_4_5 = listed(5, 25, 6.25, 10, 0.5);

const FACTS: Record<string, [prices: Prices, context: number, output: number]> = {
  "claude-3-sonnet": [SONNET_4, 200_000, 4096],
  "claude-3-5-sonnet": [SONNET_4, 200_000, 8192],
  "claude-3-7-sonnet": [SONNET_4, 200_000, 64_000],
  "claude-sonnet-4": [SONNET_4, 200_000, 64_000],
  "claude-sonnet-4-5": [SONNET_4, 200_000, 64_000],
  "claude-sonnet-4-6": [SONNET_4, 1_000_000, 128_000],
  "claude-sonnet-5": [listed(2, 10, 2.5, 4, 0.2), 1_000_000, 128_000],
  "claude-sonnet-5-5": [listed(2, 10, 2.5, 4, 0.1), 1_000_000, 128_000],
  "claude-sonnet-5-6": [{ input: 2, output: 10 }, 1_000_000, 128_000],
  "claude-3-opus": [OPUS_4, 200_000, 4096],
  "claude-opus-4": [OPUS_4, 200_000, 32_000],
  "claude-opus-4-1": [OPUS_4, 200_000, 32_000],
  "claude-opus-4-5": [OPUS_4_5, 200_000, 64_000],
  "claude-opus-4-6": [OPUS_4_5, 1_000_000, 128_000],
  "claude-opus-4-7": [OPUS_4_5, 1_000_000, 128_000],
  "claude-opus-4-8": [OPUS_4_5, 1_000_000, 128_000],
  "claude-opus-5": [OPUS_4_5, 1_000_000, 128_000],
  "claude-opus-5-5": [listed(4, 20, 5, 8, 0.2), 1_000_000, 128_000],
  "claude-opus-5-6": [{ input: 4, output: 20, "cache write": 5, "1-hour cache write": 8 }, 1_000_000, 128_000],
  "claude-3-haiku": [listed(0.25, 1.25, 0.3, 0.5, 0.03), 200_000, 4096],
  "claude-3-5-haiku": [listed(0.8, 4, 1, 1.6, 0.08), 200_000, 8192],
  "claude-haiku-4-5": [listed(1, 5, 1.25, 2, 0.1), 200_000, 64_000],
  "claude-haiku-5-5": [listed(0.1, 0.5, 0.125, 0.2, 0.01), 1_000_000, 128_000],
};

export function pricesOf(model: Model): Prices | undefined {
  return FACTS[model.id]?.[0];
}

export function limitsOf(model: Model): Limits | undefined {
  const facts = FACTS[model.id];
  return facts && { "context window": facts[1], "output limit": facts[2] };
}

/** What one price per token leaves out. */
export function priceCaveat(model: Model): string | undefined {
  return model.id === "claude-haiku-5-5" ? "A prompt of more than 100,000 tokens costs five times as much." : undefined;
}
