import { client, labelTool, messages } from "../kit.js";

export async function label(log: { error(message: string): void }) {
  const response = await client.messages.create({
    model: "claude-sonnet-4-6",
    max_tokens: 1024,
    tools: [labelTool],
    tool_choice: { type: "tool", name: "set_label" },
    messages,
  });
  const call = response.content.find((block) => block.type === "tool_use");
  if (!call) {
    log.error("The message got no label");
    return null;
  }
  return call.input;
}
