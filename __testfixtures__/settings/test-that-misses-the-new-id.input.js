import { client, messages } from "../kit.js";

const MODEL = "claude-opus-4-6";
const takesSampling = (id) => !id.endsWith("4-7");

export async function ask() {
  const reply = await client.messages.create({
    model: MODEL,
    max_tokens: 16000,
    ...(takesSampling(MODEL) && { top_k: 5 }),
    messages,
  });
  return reply.stop_reason;
}
