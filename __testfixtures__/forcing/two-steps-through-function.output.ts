import type Anthropic from "@anthropic-ai/sdk";
import { client, labelTool, messages, searchTool } from "../kit.js";

async function step(history: Anthropic.MessageParam[], name: string) {
  history.push({ role: "user", content: `Respond by calling the ${name} tool.` });
  const response = await client.messages.create({
    model: "claude-opus-5-5",
    max_tokens: 5000,
    output_config: { effort: "low" },
    tools: [labelTool, searchTool],
    tool_choice: { type: "auto", disable_parallel_tool_use: true },
    messages: history,
  });
  const called = response.content.some((block) => block.type === "tool_use" && block.name === name);
  if (!called || response.stop_reason === "max_tokens") {
    const why = JSON.stringify({ ...response, content: undefined });
    throw new Error(`No complete ${name} call: ${why}`);
  }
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
