import type Anthropic from "@anthropic-ai/sdk";
import { client, labelTool, messages, searchTool } from "../kit.js";

const inputOf = (reply: Anthropic.Message) => reply.content.find((block) => block.type === "tool_use")?.input;

/** A tool call is asked for, not forced, so a reply can lack it. */
function assertToolCall(response: Anthropic.Message, tool: string): void {
  const called = response.content.some((block) => block.type === "tool_use" && (block.name ?? tool) === tool);
  if (!called || response.stop_reason === "max_tokens") {
    throw new Error(`No complete ${tool} call: ${JSON.stringify({ ...response, content: undefined })}`);
  }
}

/** Sorts a message. */
async function label() {
  const response = await client.messages.create({
    model: "claude-sonnet-5-5",
    max_tokens: 1400,
    system: "Respond by calling the set_label tool.",
    thinking: { type: "between_tools" },
    tools: [labelTool],
    tool_choice: { type: "auto" },
    messages,
  });
  assertToolCall(response, "set_label");
  return inputOf(response);
}

async function search() {
  const response = await client.messages.create({
    model: "claude-sonnet-5-5",
    max_tokens: 1400,
    system: "Respond by calling the search_orders tool.",
    thinking: { type: "between_tools" },
    tools: [searchTool, labelTool],
    tool_choice: { type: "auto" },
    messages,
  });
  assertToolCall(response, "search_orders");
  return inputOf(response);
}

export const run = async () => [await label(), await search()];
