import { client, messages } from "../kit.js";

const PRICES: Record<string, number> = { "claude-sonnet-4-6": 3 };

export async function run() {
  const response = await client.messages.create({
    model: "claude-sonnet-4-6",
    max_tokens: 1024,
    messages,
  });
  return PRICES[response.model] > 0;
}
