// fixture: { "structuredOutput": true }
import type Anthropic from "@anthropic-ai/sdk";
import { client, labelTool, messages, searchTool } from "../kit";

const Label = { parse: (value: unknown) => ({ label: String((value as { label: string }).label) }) };

function inputOf(response: Anthropic.Message): unknown {
  const toolUseBlock = response.content.find((block): block is Anthropic.ToolUseBlock => block.type === "tool_use");
  if (!toolUseBlock) throw new Error("Claude gave no answer");
  return toolUseBlock.input;
}

async function label() {
  const response = await client.messages.create({
    model: "claude-sonnet-4-6",
    max_tokens: 1024,
    tools: [labelTool],
    tool_choice: { type: "tool", name: "set_label" },
    messages,
  });
  return Label.parse(inputOf(response));
}

async function query() {
  const response = await client.messages.create({
    model: "claude-sonnet-4-6",
    max_tokens: 1024,
    tools: [searchTool],
    tool_choice: { type: "tool", name: "search_orders" },
    messages,
  });
  return inputOf(response);
}

export const run = async () => [await label(), await query()];
