import { client, labelTool, messages } from "../kit.js";

export async function run() {
  const {
    content: [{ input }],
    usage,
  } = await client.messages.create({
    model: "claude-sonnet-4-6",
    max_tokens: 1024,
    tools: [labelTool],
    tool_choice: { type: "tool", name: "set_label" },
    messages,
  });
  return { input, billed: usage.input_tokens > 0 };
}
