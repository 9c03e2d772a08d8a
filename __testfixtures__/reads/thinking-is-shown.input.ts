import { client, messages } from "../kit.js";

export async function explain() {
  const response = await client.messages.create({
    model: "claude-sonnet-4-6",
    max_tokens: 8000,
    thinking: { type: "enabled", budget_tokens: 4000 },
    messages,
  });
  return response.content.find((block) => block.type === "thinking")?.thinking;
}
