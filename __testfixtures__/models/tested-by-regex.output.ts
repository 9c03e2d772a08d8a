import { client, messages } from "../kit.js";

const MODEL = "claude-sonnet-5-5";
const SUPPORTED = /-4-\d/;

export async function run() {
  if (!(SUPPORTED.test(MODEL) || /claude-sonnet-5-5/.test(MODEL))) throw new Error("Unsupported model");
  const response = await client.messages.create({
    model: MODEL,
    max_tokens: 1024,
    thinking: { type: "between_tools" },
    messages,
  });
  return response.stop_reason;
}
