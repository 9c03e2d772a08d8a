import type Anthropic from "@anthropic-ai/sdk";
import { client, labelTool, messages, searchTool } from "../kit.js";

type Task = Omit<Anthropic.MessageCreateParamsNonStreaming, "messages">;

const TASKS: Record<string, Task> = {
  label: { model: "claude-sonnet-5-5", max_tokens: 1400, tools: [labelTool], tool_choice: { type: "auto" } },
  search: { model: "claude-sonnet-5-5", max_tokens: 1400, tools: [searchTool], tool_choice: { type: "auto" } },
};

export async function run() {
  const response = await client.messages.create({
    system: "Respond by calling one of the provided tools.",
    thinking: { type: "between_tools" },
    ...TASKS[JSON.parse('"search"')],
    messages,
  });
  if (response.stop_reason === "max_tokens" || !response.content.some((block) => block.type === "tool_use")) {
    throw new Error(`No complete tool call: ${JSON.stringify({ ...response, content: undefined })}`);
  }
  return response.content.find((block) => block.type === "tool_use")?.input;
}
