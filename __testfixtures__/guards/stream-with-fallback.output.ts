import { client, labelTool, messages } from "../kit.js";

export async function run() {
  const stream = await client.messages.create({
    model: "claude-sonnet-5-5",
    max_tokens: 1400,
    system: "Respond by calling the set_label tool.",
    thinking: { type: "between_tools" },
    tools: [labelTool],
    tool_choice: { type: "auto" },
    messages,
    stream: true,
  });
  let json = "";
  const outcome: { model?: unknown; stop_reason?: unknown } = {};
  for await (const event of stream) {
    if (event.type === "message_start") outcome.model = event.message.model;
    if (event.type === "message_delta") Object.assign(outcome, event.delta);
    if (event.type === "content_block_delta" && event.delta.type === "input_json_delta") {
      json += event.delta.partial_json;
    }
  }
  if (outcome.stop_reason && outcome.stop_reason !== "tool_use") {
    console.warn(`No complete set_label call: ${JSON.stringify(outcome)}`);
  }
  // TODO(tool-migrate): the model can now skip the call, so its fallback is live. Retry or throw?
  if (!json) return "{}";
  return json;
}
