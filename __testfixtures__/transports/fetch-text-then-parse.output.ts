import { labelTool, messages } from "../kit.js";

export async function run() {
  const reply = await fetch("https://api.anthropic.com/v1/messages", {
    method: "POST",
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
  const raw = await reply.text();
  let data: {
    content?: Array<{ type: "tool_use"; input: unknown }>;
    stop_reason?: string | null;
  };
  try {
    data = JSON.parse(raw);
  } catch {
    return "bad JSON";
  }
  if (!reply.ok) return "HTTP error";
  const called = data.content?.some((block) => block.type === "tool_use");
  if (!called || data.stop_reason === "max_tokens") {
    const why = JSON.stringify({ ...data, content: undefined });
    throw new Error(`No complete set_label call: ${why}`);
  }
  return data.content?.find((block) => block.type === "tool_use")?.input;
}
