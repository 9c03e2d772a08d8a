import { client, labelTool, messages } from "../kit.js";

function Error({ reason }: { reason: string }): string {
  return `Sorry: ${reason}`;
}

export async function run() {
  const JSON = "application/json";
  const response = await client.messages.create({
    model: "claude-sonnet-4-6",
    max_tokens: 2048,
    tools: [labelTool],
    tool_choice: { type: "tool", name: "set_label" },
    messages,
  });
  const call = response.content.find((block) => block.type === "tool_use");
  return { type: JSON, label: call?.input, footer: Error({ reason: "no more" }) };
}
