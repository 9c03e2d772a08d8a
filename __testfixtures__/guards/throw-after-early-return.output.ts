import { client, labelTool, messages } from "../kit.js";

export async function run() {
  const response = await client.messages.create({
    model: "claude-sonnet-4-6",
    max_tokens: 1024,
    tools: [labelTool],
    tool_choice: { type: "tool", name: "set_label" },
    messages,
  });
  const text = response.content.find((block) => block.type === "text");
  // TODO(tool-migrate): not migrated. Look for the tool call before the text, and run again.
  if (text) return { label: text.text };
  const call = response.content.find((block) => block.type === "tool_use");
  if (!call) throw new Error("No label");
  return call.input;
}
