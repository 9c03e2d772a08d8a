import { labelTool, messages } from "../kit.js";

export async function run() {
  const response = await fetch("https://api.anthropic.com/v1/messages", {
    method: "POST",
    headers: { "anthropic-version": "2023-06-01", "x-api-key": "key" },
    body: JSON.stringify({
      model: "claude-sonnet-4-6",
      max_tokens: 1024,
      tools: [labelTool],
      tool_choice: { type: "tool", name: "set_label" },
      messages,
    }),
  });
  const reply = (await response.json()) as { content: [{ input: { label: string } }] };
  return reply.content[0].input.label;
}
