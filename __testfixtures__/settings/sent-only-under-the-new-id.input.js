import { client, messages } from "../kit.js";

const MODEL = "claude-sonnet-4-6";

export async function run() {
  const params = { model: MODEL, max_tokens: 500, messages };
  if (!MODEL.includes("4-6")) params.thinking = { type: "enabled", budget_tokens: 1024 };
  return (await client.messages.create(params)).stop_reason;
}
