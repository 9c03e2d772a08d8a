// fixture: { "unsafe": true }
import { client, messages } from "../kit.js";

const MODEL = "claude-sonnet-4-6";
const PRICES: Record<string, number> = { "claude-sonnet-4-6": 3.45 };

export async function cost() {
  const response = await client.messages.create({
    model: MODEL,
    max_tokens: 1024,
    messages,
  });
  return response.usage.input_tokens * PRICES[MODEL];
}
