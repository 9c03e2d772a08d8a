import { client, messages } from "../kit.js";

const LIMIT = 2000;

export async function isCutOff() {
  const { usage } = await client.messages.create({ model: "claude-opus-4-8", max_tokens: LIMIT, messages });
  return usage.output_tokens >= LIMIT;
}
