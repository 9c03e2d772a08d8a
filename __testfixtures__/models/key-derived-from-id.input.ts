import { client, messages } from "../kit.js";

const MODEL = "claude-sonnet-4-6";
const PRICES: Record<string, number> = { "sonnet-4-6": 3 };

export async function run() {
  await client.messages.create({
    model: MODEL,
    max_tokens: 1024,
    messages,
  });
  return PRICES[MODEL.replace("claude-", "")] > 0;
}
