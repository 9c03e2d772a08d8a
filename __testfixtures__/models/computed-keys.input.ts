import { client, messages } from "../kit.js";

const MODEL = "claude-sonnet-4-6";
const PRICES = { [MODEL]: 3 };

export async function cost() {
  const response = await client.messages.create({
    model: MODEL,
    max_tokens: 1024,
    messages,
  });
  return response.usage.input_tokens * PRICES[MODEL] > 0;
}
