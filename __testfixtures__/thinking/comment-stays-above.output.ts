import { client, messages } from "../kit.js";

// TODO(tool-migrate): set CHAT_MODEL to claude-sonnet-5-5 where it is deployed.
const model = process.env.CHAT_MODEL ?? "claude-sonnet-5-5";

export async function run() {
  const response = await client.messages.create({
    model,
    max_tokens: 13000,
    // Thinking only adds latency here.
    ...(model === "claude-sonnet-5-5" && { thinking: { type: "between_tools" } }),
    system: "You sort mail.",
    messages,
  });
  return response.stop_reason;
}
