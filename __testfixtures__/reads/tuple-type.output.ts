import { labelTool, messages } from "../kit.js";

export async function run() {
  const response = await fetch("https://api.anthropic.com/v1/messages", {
    method: "POST",
    headers: { "anthropic-version": "2023-06-01", "x-api-key": "key" },
    body: JSON.stringify({
      model: "claude-sonnet-5-5",
      max_tokens: 1400,
      system: "Respond by calling the set_label tool.",
      thinking: { type: "between_tools" },
      tools: [labelTool],
      tool_choice: { type: "auto" },
      messages,
    }),
  });
  const reply = (await response.json()) as { content: [{ input: { label: string }; type?: string }]; stop_reason?: string | null };
  const called = reply.content.some((block) => block.type === "tool_use");
  if (!called || reply.stop_reason === "max_tokens") {
    const why = JSON.stringify({ ...reply, content: undefined });
    throw new Error(`No complete set_label call: ${why}`);
  }
  return reply.content.filter((block) => block.type === "tool_use")[0].input.label;
}
