import { client, messages } from "../kit.js";

export async function run() {
  const response = await client.messages.create({
    model: "claude-opus-4-6",
    max_tokens: 1024,
    messages,
  });
  return response.content.map((block) => {
    if (block.type === "text") return block.text;
    throw new Error(`Cannot show a ${block.type} block`);
  });
}
