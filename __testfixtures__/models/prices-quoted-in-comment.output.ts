import { client, messages } from "../kit.js";

export async function cost() {
  const { usage } = await client.messages.create({
    model: "claude-sonnet-5-5",
    max_tokens: 1024,
    thinking: { type: "between_tools" },
    messages,
  });
  // Sonnet 5.5 costs $2 in and $10 out per million tokens.
  return (usage.input_tokens * 2 + usage.output_tokens * 10) / 1_000_000;
}
