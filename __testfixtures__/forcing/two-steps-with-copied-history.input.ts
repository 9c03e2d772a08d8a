import type Anthropic from "@anthropic-ai/sdk";
import { client, labelTool, messages, searchTool } from "../kit.js";

async function step(history: Anthropic.MessageParam[], name: string) {
  const response = await client.messages.create({
    model: "claude-opus-4-8",
    max_tokens: 1024,
    tools: [labelTool, searchTool],
    tool_choice: { type: "tool", name },
    messages: history.map((turn) => ({ ...turn })),
  });
  const call = response.content.find((block) => block.type === "tool_use")!;
  history.push(
    { role: "assistant", content: response.content },
    { role: "user", content: [{ type: "tool_result", tool_use_id: call.id, content: "Done." }] },
  );
  return call.input;
}

export async function run() {
  const history = [...messages];
  return [await step(history, "search_orders"), await step(history, "set_label")];
}
