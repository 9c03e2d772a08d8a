import { client, messages } from "../kit.js";

const MODEL = "claude-sonnet-5-5";

export async function run() {
  await client.messages.create({
    model: MODEL,
    max_tokens: 1024,
    thinking: { type: "between_tools" },
    messages,
  });
  return MODEL.includes("sonnet-4") || MODEL.includes("sonnet-5-5") ? "standard" : "premium";
}
