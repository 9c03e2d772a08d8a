import { client, messages } from "../kit.js";

const MODELS = { smart: "claude-opus-4-6", fast: "claude-sonnet-5-5" };
const PRICES = { [MODELS.smart]: 5, [MODELS.fast]: 2 };

export async function cost() {
  const response = await client.messages.create({
    model: MODELS.fast,
    max_tokens: 1024,
    thinking: { type: "between_tools" },
    messages,
  });
  return response.usage.input_tokens * PRICES[response.model] > 0;
}
