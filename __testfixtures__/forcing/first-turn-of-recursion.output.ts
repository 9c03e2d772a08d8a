import type Anthropic from "@anthropic-ai/sdk";
import { client } from "../kit.js";

const search: Anthropic.Tool = { name: "search_orders", strict: false, input_schema: { type: "object", properties: {} } };

async function answer(history: Anthropic.MessageParam[], depth = 0): Promise<string | undefined> {
  const response = await client.messages.create({
    model: "claude-opus-5-5",
    max_tokens: 5000,
    system: "Start on each request by calling the search_orders tool.",
    output_config: { effort: "low" },
    tools: [search],
    tool_choice: depth === 0 ? { type: "auto", disable_parallel_tool_use: true } : { type: "auto" },
    messages: history,
  });
  if (
    depth === 0 &&
    (response.stop_reason === "max_tokens" || !response.content.some((block) => block.type === "tool_use"))
  ) {
    throw new Error(`No complete search_orders call: ${JSON.stringify({ ...response, content: undefined })}`);
  }
  const call = response.content.find((block) => block.type === "tool_use");
  if (!call) return response.content.find((block) => block.type === "text")?.text;
  const result = { type: "tool_result" as const, tool_use_id: call.id, content: "None." };
  const reply = { role: "assistant" as const, content: response.content };
  return answer([...history, reply, { role: "user", content: [result] }], depth + 1);
}

export const ask = () => answer([{ role: "user", content: "Where is my order?" }]);
