import { labelTool, messages } from "../kit.js";

export async function run() {
  const response = await fetch("https://api.anthropic.com/v1/messages", {
    method: "POST",
    headers: { "anthropic-version": "2023-06-01", "x-api-key": "key" },
    body: JSON.stringify({
      model: "claude-sonnet-5-5",
      max_tokens: 1400,
      system: "Respond by calling the set_label tool.",
      thinking: { type: "between_tools" },
      tools: [labelTool],
      tool_choice: { type: "auto" },
      messages,
      stream: true,
    }),
  });
  const decoder = new TextDecoder();
  let buffer = "";
  let json = "";
  const outcome = {};
  for await (const chunk of response.body) {
    const lines = (buffer + decoder.decode(chunk, { stream: true })).split("\n");
    buffer = lines.pop();
    for (const line of lines) {
      if (!line.startsWith("data: ")) continue;
      try {
        const event = JSON.parse(line.slice(6));
        if (event.type === "message_start") outcome.model = event.message?.model;
        if (event.type === "message_delta") Object.assign(outcome, event.delta);
        if (event.type === "content_block_delta" && event.delta.type === "input_json_delta") json += event.delta.partial_json;
      } catch {
        // Not every line is an event.
      }
    }
  }
  if (outcome.stop_reason && outcome.stop_reason !== "tool_use") {
    throw new Error(`No complete set_label call: ${JSON.stringify(outcome)}`);
  }
  return json;
}
