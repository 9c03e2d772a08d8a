import { client, labelTool, messages, searchTool } from "../kit.js";

export async function run() {
  const stream = client.messages.stream({
    model: "claude-sonnet-5-5",
    max_tokens: 1400,
    system: "Respond by calling the set_label tool.",
    thinking: { type: "between_tools" },
    tools: [labelTool, searchTool],
    tool_choice: { type: "auto" },
    messages,
  });
  let json = "";
  const outcome: { model?: unknown; tool?: unknown; stop_reason?: unknown } = {};
  for await (const event of stream) {
    if (event.type === "message_start") outcome.model = event.message.model;
    if (event.type === "content_block_start" && event.content_block.type === "tool_use") {
      outcome.tool = event.content_block.name;
    }
    if (event.type === "message_delta") Object.assign(outcome, event.delta);
    if (
      outcome.stop_reason &&
      (outcome.stop_reason !== "tool_use" || outcome.tool !== "set_label")
    ) {
      throw new Error(`No complete set_label call: ${JSON.stringify(outcome)}`);
    }
    if (event.type === "message_stop") return json;
    if (event.type === "content_block_delta" && event.delta.type === "input_json_delta") {
      json += event.delta.partial_json;
    }
  }
  return json;
}
