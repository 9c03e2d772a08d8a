// fixture: { "structuredOutput": true, "sdk": "0.60.0" }
import { client, labelTool, messages } from "../kit";

export async function run() {
  const response = await client.messages.create({
    model: "claude-sonnet-4-6",
    max_tokens: 1024,
    tools: [labelTool],
    tool_choice: { type: "tool", name: "set_label" },
    messages,
  });
  return response.content.find((b) => b.type === "tool_use")?.input;
}
