import { client, messages } from "../kit.js";

export async function cost() {
  const { usage } = await client.messages.create({ model: "claude-sonnet-4-6", max_tokens: 1024, messages });
  // Sonnet 4.6 costs $3 in and $15 out per million tokens.
  return (usage.input_tokens * 3 + usage.output_tokens * 15) / 1_000_000;
}
