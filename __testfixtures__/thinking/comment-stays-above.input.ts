import { client, messages } from "../kit.js";

const model = process.env.CHAT_MODEL ?? "claude-sonnet-5";

export async function run() {
  const response = await client.messages.create({
    model,
    max_tokens: 9000,
    // Thinking only adds latency here.
    thinking: { type: "disabled" },
    system: "You sort mail.",
    messages,
  });
  return response.stop_reason;
}
