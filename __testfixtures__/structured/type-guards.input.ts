// fixture: { "structuredOutput": true }
import type Anthropic from "@anthropic-ai/sdk";
import type { ContentBlock, ToolUseBlock } from "@anthropic-ai/sdk/resources/messages";
import { client, labelTool, messages } from "../kit";

function isCall(block: ContentBlock): block is ToolUseBlock {
  return block.type === "tool_use";
}

async function named() {
  const response = await client.messages.create({
    model: "claude-sonnet-4-6",
    max_tokens: 1024,
    tools: [labelTool],
    tool_choice: { type: "tool", name: "set_label" },
    messages,
  });
  return response.content.find(isCall)?.input;
}

async function inline() {
  const response = await client.messages.create({
    model: "claude-sonnet-4-6",
    max_tokens: 1024,
    tools: [labelTool],
    tool_choice: { type: "tool", name: "set_label" },
    messages,
  });
  const [call] = response.content.filter((b): b is Anthropic.ToolUseBlock => b.type === "tool_use");
  const data = call.input;
  return data;
}

async function extracted() {
  const response = await client.messages.create({
    model: "claude-sonnet-4-6",
    max_tokens: 1024,
    tools: [labelTool],
    tool_choice: { type: "tool", name: "set_label" },
    messages,
  });
  const block = response.content.find((b): b is Extract<ContentBlock, { type: "tool_use" }> => b.type === "tool_use");
  if (typeof block!.input !== "object" || !(block!.input && "label" in block!.input)) throw new Error("No label");
  return block!.input.label;
}

async function cast() {
  const response = await client.messages.create({
    model: "claude-sonnet-4-6",
    max_tokens: 1024,
    tools: [labelTool],
    tool_choice: { type: "tool", name: "set_label" },
    messages,
  });
  const block = response.content.find((b) => b.type === "tool_use") as { input: { label: string } } | undefined;
  if (!block?.input || typeof block.input !== "object") return "none";
  return block.input.label.toUpperCase();
}

export const run = async () => [await named(), await inline(), await extracted(), await cast()];
