import { labelTool, messages } from "../kit.js";

export async function run() {
  const response = await fetch("https://api.anthropic.com/v1/messages", {
    method: "POST",
    headers: { "anthropic-version": "2023-06-01", "x-api-key": "key" },
    body: JSON.stringify({
      model: "claude-sonnet-4-6",
      max_tokens: 1024,
      tools: [labelTool],
      tool_choice: { type: "tool", name: "set_label" },
      messages,
      stream: true,
    }),
  });
  const decoder = new TextDecoder();
  let buffer = "";
  let json = "";
  for await (const chunk of response.body) {
    const lines = (buffer + decoder.decode(chunk, { stream: true })).split("\n");
    buffer = lines.pop();
    for (const line of lines) {
      if (!line.startsWith("data: ")) continue;
      try {
        const event = JSON.parse(line.slice(6));
        if (event.type === "content_block_delta") json += event.delta.partial_json;
      } catch {
        // Not every line is an event.
      }
    }
  }
  return json;
}
