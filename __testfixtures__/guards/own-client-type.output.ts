import type Anthropic from "@anthropic-ai/sdk";
import { client, labelTool, messages } from "../kit.js";

interface Llm {
  create(params: Record<string, unknown>): Promise<{ content: { type: string; input?: unknown }[]; stop_reason?: string | null }>;
}

const llm: Llm = {
  create: (params) => client.messages.create(params as unknown as Anthropic.MessageCreateParamsNonStreaming),
};

export async function run() {
  const response = await llm.create({
    model: "claude-sonnet-5-5",
    max_tokens: 1400,
    system: "Respond by calling the set_label tool.",
    thinking: { type: "between_tools" as const },
    tools: [labelTool],
    tool_choice: { type: "auto" },
    messages,
  });
  if (response.stop_reason === "max_tokens" || !response.content.some((block) => block.type === "tool_use")) {
    throw new Error(`No complete set_label call: ${JSON.stringify({ ...response, content: undefined })}`);
  }
  return response.content.find((block) => block.type === "tool_use")?.input;
}
