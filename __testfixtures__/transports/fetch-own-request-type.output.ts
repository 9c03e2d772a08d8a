import type Anthropic from "@anthropic-ai/sdk";
import { labelTool, messages } from "../kit.js";

interface Body {
  model: string;
  max_tokens: number;
  temperature?: number;
  tools: unknown[];
  tool_choice: { type: "tool"; name: string } | { type: "auto" };
  messages: unknown[];
  system?: string;
  thinking?: { type: string };
}

export async function run() {
  const body: Body = {
    model: "claude-sonnet-5-5",
    max_tokens: 1400,
    system: "Respond by calling the set_label tool.",
    thinking: { type: "between_tools" },
    tools: [labelTool],
    tool_choice: { type: "auto" },
    messages,
  };
  const reply = await fetch("https://api.anthropic.com/v1/messages", { method: "POST", body: JSON.stringify(body) });
  const data = (await reply.json()) as Anthropic.Message;
  if (data.stop_reason === "max_tokens" || !data.content?.some((block) => block.type === "tool_use")) {
    throw new Error(`No complete set_label call: ${JSON.stringify({ ...data, content: undefined })}`);
  }
  return data.content.find((block) => block.type === "tool_use")?.input;
}
