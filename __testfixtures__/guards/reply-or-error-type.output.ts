import { labelTool, messages } from "../kit.js";

type Reply = { content: { type: string; input?: unknown }[] } | { error: { message: string } };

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
  if ("error" in data) throw new Error(data.error.message);
  const reply = data as unknown as {
    stop_reason?: string | null;
    content?: { type: string; name?: string }[];
  };
  const called = reply.content?.some((block) => block.type === "tool_use");
  if (!called || reply.stop_reason === "max_tokens") {
    const why = JSON.stringify({ ...reply, content: undefined });
    throw new Error(`No complete set_label call: ${why}`);
  }
  return data.content.find((block) => block.type === "tool_use")?.input;
}
