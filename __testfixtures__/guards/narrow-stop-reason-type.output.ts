import { labelTool, messages } from "../kit.js";

interface Reply {
  content: { type: string; input?: unknown }[];
  stop_reason: "end_turn" | "tool_use";
}

export async function run() {
  const res = await fetch("https://api.anthropic.com/v1/messages", {
    method: "POST",
    headers: { "anthropic-version": "2023-06-01" },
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
  const data = (await res.json()) as Reply;
  const called = data.content.some((block) => block.type === "tool_use");
  if (!called || ["max_tokens", "refusal"].includes(String(data.stop_reason))) {
    const why = JSON.stringify({ ...data, content: undefined });
    throw new Error(`No complete set_label call: ${why}`);
  }
  return data.content.find((block) => block.type === "tool_use")?.input;
}
