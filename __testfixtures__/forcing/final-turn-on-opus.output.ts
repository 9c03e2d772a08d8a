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
  const called = response.content.some((b) => b.type === "tool_use" && b.name === "set_label");
  if (!called || response.stop_reason === "max_tokens") {
    const why = JSON.stringify({ ...response, content: undefined });
    throw new Error(`No complete set_label call: ${why}`);
  }
  return response.content.find((block) => block.type === "tool_use")?.input;
}
