import { client, messages } from "../kit.js";

export async function run() {
  await client.messages.create({
    model: "claude-opus-5-5",
    max_tokens: 1,
    output_config: { effort: "low" },
    messages,
  });
  return "The key works.";
}
