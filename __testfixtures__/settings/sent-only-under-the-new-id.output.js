import { client, messages } from "../kit.js";

const MODEL = "claude-sonnet-5-5";

export async function run() {
  const params = { model: MODEL, max_tokens: 500, thinking: { type: "between_tools" }, messages };
  if (!MODEL.includes("4-6")) params.thinking = { type: "adaptive" };
  return (await client.messages.create(params)).stop_reason;
}
