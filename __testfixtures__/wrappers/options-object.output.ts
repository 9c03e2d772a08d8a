import type Anthropic from "@anthropic-ai/sdk";
import { client, labelTool, messages } from "../kit.js";

function ask(options: Omit<Anthropic.MessageCreateParamsNonStreaming, "messages">) {
  return client.messages.create({ messages, ...options });
}

export async function run() {
  const response = await ask({
    model: "claude-sonnet-5-5",
    max_tokens: 1400,
    system: "Respond by calling the set_label tool.",
    thinking: { type: "between_tools" },
    tools: [labelTool],
    tool_choice: { type: "auto" },
  });
  const called = response.content.some((block) => block.type === "tool_use");
  if (!called || response.stop_reason === "max_tokens") {
    const why = JSON.stringify({ ...response, content: undefined });
    throw new Error(`No complete set_label call: ${why}`);
  }
  return response.content.find((block) => block.type === "tool_use")?.input;
}

export const greet = () => ask({ model: "claude-haiku-4-5", max_tokens: 256 });
