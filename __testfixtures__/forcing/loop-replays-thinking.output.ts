import type Anthropic from "@anthropic-ai/sdk";
import { client, messages, searchTool } from "../kit.js";

export async function run() {
  const history: Anthropic.MessageParam[] = [...messages];
  for (let turn = 0; turn < 3; turn++) {
    const response = await client.messages.create({
      model: "claude-opus-5-5",
      max_tokens: 5000,
      system: "Start on each request by calling the search_orders tool.",
      output_config: { effort: "low" },
      tools: [searchTool],
      tool_choice: turn === 0 ? {
        type: "auto",
        disable_parallel_tool_use: true,
      } : { type: "auto" },
      messages: history,
    });
    if (
      turn === 0 &&
      (response.stop_reason === "max_tokens" ||
        !response.content.some((block) => block.type === "tool_use"))
    ) {
      const why = JSON.stringify({ ...response, content: undefined });
      throw new Error(`No complete search_orders call: ${why}`);
    }
    const call = response.content.find((block) => block.type === "tool_use");
    if (!call) return turn;
    history.push({ role: "assistant", content: response.content });
    history.push({
      role: "user",
      content: [{ type: "tool_result", tool_use_id: call.id, content: "Shipped" }],
    });
  }
}
