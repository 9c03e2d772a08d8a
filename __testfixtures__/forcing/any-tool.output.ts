import { client, labelTool, messages, searchTool } from "../kit.js";

export async function run() {
  const response = await client.messages.create({
    model: "claude-sonnet-5-5",
    max_tokens: 1400,
    thinking: { type: "between_tools" },
    system: "You sort support messages.\n\nRespond by calling one of the provided tools.",
    tools: [labelTool, searchTool],
    tool_choice: { type: "auto", disable_parallel_tool_use: true },
    messages,
  });
  const called = response.content.some((block) => block.type === "tool_use");
  if (!called || response.stop_reason === "max_tokens") {
    const why = JSON.stringify({ ...response, content: undefined });
    throw new Error(`No complete tool call: ${why}`);
  }
  return response.content.find((block) => block.type === "tool_use")?.input;
}
