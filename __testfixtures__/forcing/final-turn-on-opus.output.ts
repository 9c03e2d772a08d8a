import { client, labelTool, messages, searchTool } from "../kit.js";

export async function label() {
  const history = [...messages];
  const first = await client.messages.create({
    model: "claude-opus-5-5",
    max_tokens: 5000,
    output_config: { effort: "low" },
    tools: [searchTool, labelTool],
    messages: history,
  });
  const call = first.content.find((block) => block.type === "tool_use")!;
  history.push(
    { role: "assistant", content: first.content },
    { role: "user", content: [{ type: "tool_result", tool_use_id: call.id, content: "Shipped" }] },
  );
  const response = await client.messages.create({
    model: "claude-opus-5-5",
    max_tokens: 5000,
    output_config: { effort: "low" },
    tools: [searchTool, labelTool],
    tool_choice: { type: "auto" },
    messages: [...history, { role: "user", content: "Respond by calling the set_label tool." }],
  });
  if (
    response.stop_reason === "max_tokens" ||
    !response.content.some((block) => block.type === "tool_use" && block.name === "set_label")
  ) {
    throw new Error(
      `No complete set_label call from ${response.model} (stop_reason: ${response.stop_reason}, stop_details: ${JSON.stringify(response.stop_details)})`,
    );
  }
  return response.content.find((block) => block.type === "tool_use")?.input;
}
