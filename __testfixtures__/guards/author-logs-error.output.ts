import { client, labelTool, messages } from "../kit.js";

export async function label(log: { error(message: string): void }) {
  const response = await client.messages.create({
    model: "claude-sonnet-5-5",
    max_tokens: 1400,
    system: "Respond by calling the set_label tool.",
    thinking: { type: "between_tools" },
    tools: [labelTool],
    tool_choice: { type: "auto" },
    messages,
  });
  const call = response.content.find((block) => block.type === "tool_use");
  if (!call) {
    log.error("The message got no label");
    return null;
  }
  return call.input;
}
