import { client, messages } from "../kit.js";

export async function run() {
  const response = await client.messages.create({
    model: "claude-opus-5-5",
    max_tokens: 5000,
    output_config: { effort: "low" },
    messages,
  });
  return response.content.filter((block) => block.type !== "thinking").map((block) => {
    if (block.type === "text") return block.text;
    throw new Error(`Cannot show a ${block.type} block`);
  });
}
