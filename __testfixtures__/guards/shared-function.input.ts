import type Anthropic from "@anthropic-ai/sdk";
import { client, labelTool, messages, searchTool } from "../kit.js";

const inputOf = (reply: Anthropic.Message) => reply.content.find((block) => block.type === "tool_use")?.input;

/** Sorts a message. */
async function label() {
  const response = await client.messages.create({
    model: "claude-sonnet-4-6",
    max_tokens: 1024,
    tools: [labelTool],
    tool_choice: { type: "tool", name: "set_label" },
    messages,
  });
  return inputOf(response);
}

async function search() {
  const response = await client.messages.create({
    model: "claude-sonnet-4-6",
    max_tokens: 1024,
    tools: [searchTool, labelTool],
    tool_choice: { type: "tool", name: "search_orders" },
    messages,
  });
  return inputOf(response);
}

export const run = async () => [await label(), await search()];
