import { client, labelTool, messages, searchTool } from "../kit.js";

export async function run() {
  const history = [...messages];
  for (let turnsLeft = 1; turnsLeft >= 0; turnsLeft--) {
    if (turnsLeft === 0) history.push({ role: "user", content: "Respond by calling the set_label tool." });
    const response = await client.messages.create({
      model: "claude-sonnet-5-5",
      max_tokens: 1400,
      thinking: { type: "between_tools" },
      tools: [searchTool, labelTool],
      tool_choice: turnsLeft === 0 ? { type: "auto", disable_parallel_tool_use: true } : { type: "auto" },
      messages: history,
    });
    if (
      turnsLeft === 0 &&
      (response.stop_reason === "max_tokens" ||
        !response.content.some((block) => block.type === "tool_use" && block.name === "set_label"))
    ) {
      throw new Error(`No complete set_label call: ${JSON.stringify({ ...response, content: undefined })}`);
    }
    const call = response.content.find((block) => block.type === "tool_use");
    if (!call) break;
    if (call.name === "set_label") return call.input;
    history.push(
      { role: "assistant", content: response.content },
      { role: "user", content: [{ type: "tool_result", tool_use_id: call.id, content: "Shipped" }] },
    );
  }
  return null;
}
