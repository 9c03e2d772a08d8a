import { client, messages } from "../kit.js";

const MODEL = "claude-sonnet-4-6";

export async function ask() {
  const reply = await client.messages.create({
    model: MODEL,
    max_tokens: 500,
    ...(MODEL.includes("-4-") && { temperature: 0 }),
    messages,
  });
  return reply.stop_reason;
}
