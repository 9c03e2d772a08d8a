import { client, messages } from "../kit.js";

const MODEL = "claude-sonnet-5-5";
const PRICES = { [MODEL]: 2 };

export async function cost() {
  const response = await client.messages.create({
    model: MODEL,
    max_tokens: 1024,
    thinking: { type: "between_tools" },
    messages,
  });
  return response.usage.input_tokens * PRICES[MODEL] > 0;
}
