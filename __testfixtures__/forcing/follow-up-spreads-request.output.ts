import type Anthropic from "@anthropic-ai/sdk";
import { client, messages, searchTool } from "../kit.js";

export async function run() {
  const params: Anthropic.MessageCreateParamsNonStreaming = {
    model: "claude-opus-5-5",
    max_tokens: 5000,
    system: "Start on each request by calling the search_orders tool.",
    output_config: { effort: "low" },
    tools: [searchTool],
    tool_choice: { type: "auto", disable_parallel_tool_use: true },
    messages,
  };
  const first = await client.messages.create(params);
  if (first.stop_reason === "max_tokens" || !first.content.some((block) => block.type === "tool_use")) {
    throw new Error(`No complete search_orders call: ${JSON.stringify({ ...first, content: undefined })}`);
  }
  const call = first.content.find((block) => block.type === "tool_use")!;
  const second = await client.messages.create({
    ...params,
    tool_choice: { type: "none" },
    messages: [
      ...params.messages,
      { role: "assistant", content: first.content },
      { role: "user", content: [{ type: "tool_result", tool_use_id: call.id, content: "Shipped." }] },
    ],
  });
  return (second.content.find((block) => block.type === "text") as Anthropic.TextBlock).text;
}
