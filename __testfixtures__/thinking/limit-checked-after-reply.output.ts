import { client, messages } from "../kit.js";

const LIMIT = 6000;

export async function isCutOff() {
  const { usage } = await client.messages.create({
    model: "claude-opus-5-5",
    max_tokens: LIMIT,
    output_config: { effort: "low" },
    messages,
  });
  return usage.output_tokens >= LIMIT;
}
