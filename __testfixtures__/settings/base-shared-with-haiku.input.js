import { client, labelTool, messages } from "../kit.js";

const BASE = {
  max_tokens: 300,
  temperature: 0.2,
  thinking: { type: "disabled" },
  tools: [labelTool],
  tool_choice: { type: "tool", name: "set_label" },
  messages,
};

export const quick = () => client.messages.create({ ...BASE, model: "claude-haiku-4-5" });

export async function ask() {
  const careful = await client.messages.create({ ...BASE, model: "claude-sonnet-4-6" });
  return careful.content.find((block) => block.type === "tool_use")?.input;
}
