import { client, labelTool, messages } from "../kit.js";

export async function run() {
  const stream = await client.messages.create({
    model: "claude-sonnet-4-6",
    max_tokens: 1024,
    tools: [labelTool],
    tool_choice: { type: "tool", name: "set_label" },
    messages,
    stream: true,
  });
  let json = "";
  for await (const event of stream) {
    if (event.type === "content_block_delta" && event.delta.type === "input_json_delta") {
      json += event.delta.partial_json;
    }
  }
  if (!json) return "{}";
  return json;
}
