import { client, messages } from "../kit.js";

const MODEL = "claude-sonnet-5-5";
const PRICES: Record<string, { input: number; output: number }> = {
  "claude-sonnet-5-5": { input: 2, output: 10 },
  "claude-sonnet-4-6": { input: 3, output: 15 },
};
export const CHOICES = [
  { id: "claude-sonnet-5-5", label: "Sonnet 5.5 (default)" },
  { id: "claude-sonnet-4-6", label: "Sonnet 4.6" },
  { id: "claude-haiku-4-5", label: "Haiku 4.5" },
];

export const priceOf = (model: string) => PRICES[model] ?? PRICES["claude-sonnet-4-6"];

export async function run() {
  await client.messages.create({
    model: MODEL,
    max_tokens: 1024,
    thinking: { type: "between_tools" },
    messages,
  });
  return priceOf(MODEL).input > 0;
}
