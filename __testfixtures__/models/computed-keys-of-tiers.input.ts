import { client, messages } from "../kit.js";

const MODELS = { smart: "claude-opus-4-6", fast: "claude-sonnet-4-6" };
const PRICES = { [MODELS.smart]: 5, [MODELS.fast]: 3 };

export async function cost() {
  const response = await client.messages.create({
    model: MODELS.fast,
    max_tokens: 1024,
    messages,
  });
  return response.usage.input_tokens * PRICES[response.model] > 0;
}
