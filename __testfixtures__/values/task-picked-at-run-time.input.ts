import type Anthropic from "@anthropic-ai/sdk";
import { client, labelTool, messages, searchTool } from "../kit.js";

type Task = Omit<Anthropic.MessageCreateParamsNonStreaming, "messages">;

const TASKS: Record<string, Task> = {
  label: { model: "claude-sonnet-4-6", max_tokens: 1024, tools: [labelTool], tool_choice: { type: "tool", name: "set_label" } },
  search: { model: "claude-sonnet-4-6", max_tokens: 1024, tools: [searchTool], tool_choice: { type: "tool", name: "search_orders" } },
};

export async function run() {
  const response = await client.messages.create({ ...TASKS[JSON.parse('"search"')], messages });
  return response.content.find((block) => block.type === "tool_use")?.input;
}
