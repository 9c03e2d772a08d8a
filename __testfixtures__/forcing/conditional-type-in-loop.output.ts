import { client, messages, searchTool } from "../kit.js";

export async function run() {
  const history = [...messages];
  for (let turn = 0; ; turn++) {
    const response = await client.messages.create({
      model: "claude-opus-5-5",
      max_tokens: 5000,
      system: "Start on each request by calling the search_orders tool.",
      output_config: { effort: "low" },
      tools: [searchTool],
      tool_choice: { type: "auto" },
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
    if (!call) return response.content.find((block) => block.type === "text")?.text;
    history.push(
      { role: "assistant", content: response.content },
      { role: "user", content: [{ type: "tool_result", tool_use_id: call.id, content: "Done." }] },
    );
  }
}
