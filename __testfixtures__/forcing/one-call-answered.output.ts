import { client, messages, searchTool } from "../kit.js";

export async function lookUp(find: (query: unknown) => string) {
  const history = [...messages];
  for (let turn = 0; turn < 3; turn++) {
    const response = await client.messages.create({
      model: "claude-sonnet-5-5",
      max_tokens: 1400,
      system: "Respond by calling the search_orders tool.",
      thinking: { type: "between_tools" },
      tools: [searchTool],
      tool_choice: { type: "auto", disable_parallel_tool_use: true },
      messages: history,
    });
    const call = response.content.find((block) => block.type === "tool_use");
    if (!call) throw new Error("No search");
    history.push({ role: "assistant", content: response.content });
    history.push({ role: "user", content: [{ type: "tool_result", tool_use_id: call.id, content: find(call.input) }] });
  }
}
