import { client, labelTool, messages } from "../kit.js";

export async function run() {
  const response = await client.messages.create({
    model: "claude-sonnet-4-6",
    max_tokens: 1024,
    tools: [labelTool],
    tool_choice: { type: "tool", name: "set_label" },
    messages,
  });
  const labels: unknown[] = [];
  for (const block of response.content) {
    if (block.type !== "tool_use") throw new Error(`Unexpected ${block.type} block`);
    labels.push(block.input);
  }
  return labels;
}
