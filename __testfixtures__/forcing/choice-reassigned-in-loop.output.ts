import type Anthropic from "@anthropic-ai/sdk";
import { client, messages, searchTool } from "../kit.js";

export async function run() {
  const history: Anthropic.MessageParam[] = [...messages];
  let choice: Anthropic.ToolChoice = { type: "tool", name: "search_orders" };
  while (true) {
    if (choice.type === "tool") history.push({ role: "user", content: `Respond by calling the ${choice.name} tool.` });
    const response: Anthropic.Message = await client.messages.create({
      model: "claude-opus-5-5",
      max_tokens: 5000,
      output_config: { effort: "low" },
      tools: [searchTool],
      tool_choice: choice.type === "tool" ? { type: "auto", disable_parallel_tool_use: true } : choice,
      messages: history,
    });
    if (
      choice.type === "tool" &&
      (response.stop_reason === "max_tokens" ||
        !response.content.some((block) => block.type === "tool_use"))
    ) {
      const why = JSON.stringify({ ...response, content: undefined });
      throw new Error(`No complete ${choice.name} call: ${why}`);
    }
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
