import type Anthropic from "@anthropic-ai/sdk";
import { client, messages, searchTool } from "../kit.js";

export async function run() {
  const history: Anthropic.MessageParam[] = [...messages];
  let choice: Anthropic.ToolChoice = { type: "tool", name: "search_orders" };
  while (true) {
    const response: Anthropic.Message = await client.messages.create({
      model: "claude-opus-4-6",
      max_tokens: 1024,
      tools: [searchTool],
      tool_choice: choice,
      messages: history,
    });
    const call = response.content.find((block) => block.type === "tool_use");
    if (!call) return history.filter(({ role }) => role === "assistant").length;
    history.push({ role: "assistant", content: response.content });
    history.push({
      role: "user",
      content: [{ type: "tool_result", tool_use_id: call.id, content: "Shipped" }],
    });
    choice = { type: "auto" };
  }
}
