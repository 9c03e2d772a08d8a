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
  const reply = (await response.json()) as { content: [{ input: { label: string }; type?: string }]; stop_reason?: string | null; model?: string; stop_details?: unknown };
  if (
    reply.stop_reason === "max_tokens" ||
    !reply.content.some((block) => block.type === "tool_use")
  ) {
    throw new Error(
      `No complete set_label call from ${reply.model} (stop_reason: ${reply.stop_reason}, stop_details: ${JSON.stringify(reply.stop_details)})`,
    );
  }
  return reply.content.filter((block) => block.type === "tool_use")[0].input.label;
}
