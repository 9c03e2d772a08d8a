// fixture: { "structuredOutput": true }
import type Anthropic from "@anthropic-ai/sdk";
import { client, labelTool, messages } from "../kit";

async function content() {
  const { content, usage } = await client.messages.create({
    model: "claude-opus-4-6",
    max_tokens: 1024,
    tools: [labelTool],
    tool_choice: { type: "tool", name: "set_label" },
    messages,
  });
  const [block] = content;
  return [block.type === "tool_use" ? block.input : null, usage.output_tokens > 0];
}

async function input() {
  const response = await client.messages.create({
    model: "claude-sonnet-4-6",
    max_tokens: 1024,
    tools: [labelTool],
    tool_choice: { type: "tool", name: "set_label" },
    messages,
  });
  const { input } = response.content.find((b) => b.type === "tool_use") as Anthropic.ToolUseBlock;
  return input;
}

export const run = async () => [await content(), await input()];
