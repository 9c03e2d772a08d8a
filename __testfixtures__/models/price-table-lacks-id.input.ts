import { client, labelTool, messages } from "../kit.js";

const MODEL = "claude-sonnet-4-6";
const PRICES: Record<string, number> = { "claude-sonnet-4-6": 3, "claude-haiku-4-5": 1 };

export async function run() {
  const response = await client.messages.create({
    model: MODEL,
    max_tokens: 1024,
    tools: [labelTool],
    tool_choice: { type: "tool", name: "set_label" },
    messages,
  });
  return response.usage.input_tokens * PRICES[MODEL] > 0;
}
