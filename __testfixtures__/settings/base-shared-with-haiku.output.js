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
  const careful = await client.messages.create({
    ...BASE,
    tool_choice: { type: "auto" },
    temperature: undefined,
    thinking: { type: "between_tools" },
    max_tokens: 400,
    model: "claude-sonnet-5-5",
    system: "Respond by calling the set_label tool.",
  });
  const called = careful.content.some((block) => block.type === "tool_use");
  if (!called || careful.stop_reason === "max_tokens") {
    const why = JSON.stringify({ ...careful, content: undefined });
    throw new Error(`No complete set_label call: ${why}`);
  }
  return careful.content.find((block) => block.type === "tool_use")?.input;
}
