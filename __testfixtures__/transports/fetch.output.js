import { labelTool, messages } from "../kit.js";

export async function run() {
  const res = await fetch("https://api.anthropic.com/v1/messages", {
    method: "POST",
    headers: { "x-api-key": process.env.ANTHROPIC_API_KEY, "anthropic-version": "2023-06-01" },
    body: JSON.stringify({
      model: "claude-sonnet-5-5",
      max_tokens: 1400,
      thinking: { type: "between_tools" },
      tools: [labelTool],
      tool_choice: { type: "auto" },
      messages,
      system: "Respond by calling the set_label tool.",
    }),
  });
  if (!res.ok) throw new Error(`Claude answered ${res.status}`);
  const data = await res.json();
  const called = data.content?.some((block) => block.type === "tool_use");
  if (!called || data.stop_reason === "max_tokens") {
    const why = JSON.stringify({ ...data, content: undefined });
    throw new Error(`No complete set_label call: ${why}`);
  }
  return data.content.find((block) => block.type === "tool_use").input;
}
