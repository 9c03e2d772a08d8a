import { client, messages } from "../kit.js";

const MODEL = "claude-sonnet-5-5";
// TODO(tool-migrate): Migrated under --unsafe. claude-sonnet-5-5 needs an entry here, but 3.45 matches no published price of claude-sonnet-4-6, so the new figure is yours to choose.
const PRICES: Record<string, number> = { "claude-sonnet-4-6": 3.45 };

export async function cost() {
  const response = await client.messages.create({
    model: MODEL,
    max_tokens: 1024,
    thinking: { type: "between_tools" },
    messages,
  });
  return response.usage.input_tokens * PRICES[MODEL];
}
