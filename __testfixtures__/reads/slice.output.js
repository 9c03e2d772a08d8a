import { client, messages } from "../kit.js";

export async function run() {
  const response = await client.messages.create({
    model: "claude-opus-5-5",
    max_tokens: 5000,
    output_config: { effort: "low" },
    messages,
  });
  const [first] = response.content.filter((block) => block.type !== "thinking").slice(0, 1);
  return first.text;
}
