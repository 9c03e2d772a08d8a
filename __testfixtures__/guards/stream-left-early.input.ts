import { client, labelTool, messages, searchTool } from "../kit.js";

export async function run() {
  const stream = client.messages.stream({
    model: "claude-sonnet-4-6",
    max_tokens: 1024,
    tools: [labelTool, searchTool],
    tool_choice: { type: "tool", name: "set_label" },
    messages,
  });
  let json = "";
  for await (const event of stream) {
    if (event.type === "message_stop") return json;
    if (event.type === "content_block_delta" && event.delta.type === "input_json_delta") {
      json += event.delta.partial_json;
    }
  }
  return json;
}
