import { client, messages } from "../kit.js";

export async function run() {
  const response = await client.messages.create({
    model: "claude-opus-4-6",
    max_tokens: 18_000,
    messages,
  });
  return response.content.find((block) => block.type === "text")?.text;
}
