import type Anthropic from "@anthropic-ai/sdk";
import { labelTool, messages } from "../kit.js";

type Body = Pick<Anthropic.MessageCreateParams, "model" | "max_tokens" | "tools" | "tool_choice" | "messages">;

async function send(body: Body): Promise<Pick<Anthropic.Message, "content">> {
  const res = await fetch("https://api.anthropic.com/v1/messages", {
    method: "POST",
    headers: { "anthropic-version": "2023-06-01" },
    body: JSON.stringify(body),
  });
  return (await res.json()) as Anthropic.Message;
}

export async function run() {
  const response = await send({
    model: "claude-sonnet-5-5",
    max_tokens: 5000,
    tools: [labelTool],
    tool_choice: { type: "auto" },
    messages: [...messages, { role: "user", content: "Respond by calling the set_label tool." }],
  });
  const reply = response as {
    stop_reason?: string | null;
    content?: { type: string; name?: string }[];
  };
  if (reply.stop_reason === "max_tokens" || !reply.content?.some((block) => block.type === "tool_use")) {
    throw new Error(`No complete set_label call: ${JSON.stringify({ ...reply, content: undefined })}`);
  }
  return response.content.find((block) => block.type === "tool_use")?.input;
}
