import { client, messages } from "../kit.js";

export async function explain() {
  const response = await client.messages.create({
    model: "claude-sonnet-5-5",
    max_tokens: 8000,
    thinking: { type: "adaptive", display: "summarized" },
    messages,
  });
  return response.content.find((block) => block.type === "thinking")?.thinking;
}
