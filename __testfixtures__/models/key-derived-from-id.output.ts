import { client, messages } from "../kit.js";

const MODEL = "claude-sonnet-5-5";
const PRICES: Record<string, number> = { "sonnet-5-5": 2, "sonnet-4-6": 3 };

export async function run() {
  await client.messages.create({
    model: MODEL,
    max_tokens: 1024,
    thinking: { type: "between_tools" },
    messages,
  });
  return PRICES[MODEL.replace("claude-", "")] > 0;
}
