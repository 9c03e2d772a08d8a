import { client, messages } from "../kit.js";

const MODEL = "claude-opus-5-5";

export async function ask() {
  const reply = await client.messages.create({
    model: MODEL,
    max_tokens: 20000,
    output_config: { effort: "low" },
    messages,
  });
  return reply.stop_reason;
}
