// fixture: { "structuredOutput": true }
import type Anthropic from "@anthropic-ai/sdk";
import { client, labelTool, messages, searchTool } from "../kit";

async function send(request: Omit<Anthropic.MessageCreateParamsNonStreaming, "model">) {
  const response = await client.messages.create({ model: "claude-opus-4-6", ...request });
  return response;
}

async function label() {
  const response = await send({
    max_tokens: 500,
    tools: [labelTool],
    tool_choice: { type: "tool", name: "set_label" },
    messages,
  });
  return response.content.find((b) => b.type === "tool_use")?.input;
}

async function either() {
  const response = await send({ max_tokens: 500, tools: [searchTool, labelTool], tool_choice: { type: "any" }, messages });
  return response.content.find((b) => b.type === "tool_use")?.input;
}

export const run = async () => [await label(), await either()];
