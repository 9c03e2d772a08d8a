import { labelTool, messages } from "../../kit.js";
import type { Body, Reply } from "./types.js";

export async function run() {
  const body = {
    model: "claude-opus-5-5",
    max_tokens: 5000,
    system: "Respond by calling the set_label tool.",
    output_config: { effort: "low" },
    tools: [labelTool],
    tool_choice: { type: "auto" },
    messages,
  } satisfies Body;
  const res = await fetch("https://api.anthropic.com/v1/messages", {
    method: "POST",
    headers: { "anthropic-version": "2023-06-01" },
    body: JSON.stringify(body),
  });
  const data = (await res.json()) as Reply;
  const reply = data as unknown as {
    stop_reason?: string | null;
    content?: { type: string; name?: string }[];
  };
  const called = reply.content?.some((block) => block.type === "tool_use");
  if (!called || reply.stop_reason === "max_tokens") {
    const why = JSON.stringify({ ...reply, content: undefined });
    throw new Error(`No complete set_label call: ${why}`);
  }
  return data.content.find((block) => block["type"] === "tool_use")?.["input"];
}
