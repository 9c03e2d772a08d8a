// fixture: { "structuredOutput": true }
import type Anthropic from "@anthropic-ai/sdk";
import { client, labelTool, messages } from "../kit";

async function cast() {
  const response = await client.messages.create({
    model: "claude-opus-4-6",
    max_tokens: 1024,
    tools: [labelTool],
    tool_choice: { type: "tool", name: "set_label" },
    messages,
  });
  return (response.content[0] as Anthropic.ToolUseBlock).input;
}

async function tested() {
  const response = await client.messages.create({
    model: "claude-opus-4-6",
    max_tokens: 1024,
    tools: [labelTool],
    tool_choice: { type: "tool", name: "set_label" },
    messages,
  });
  const block = response.content[0];
  if (block.type !== "tool_use") throw new Error(`Unexpected ${block.type}`);
  return block.input;
}

async function repeated() {
  const response = await client.messages.create({
    model: "claude-opus-4-6",
    max_tokens: 1024,
    tools: [labelTool],
    tool_choice: { type: "tool", name: "set_label" },
    messages,
  });
  return response.content[0].type === "tool_use" ? response.content[0].input : null;
}

export const run = async () => [await cast(), await tested(), await repeated()];
