import { client, labelTool, messages } from "../kit.js";

function Error({ reason }: { reason: string }): string {
  return `Sorry: ${reason}`;
}

export async function run() {
  const JSON = "application/json";
  const response = await client.messages.create({
    model: "claude-sonnet-5-5",
    max_tokens: 3000,
    system: "Respond by calling the set_label tool.",
    thinking: { type: "between_tools" },
    tools: [labelTool],
    tool_choice: { type: "auto" },
    messages,
  });
  const called = response.content.some((block) => block.type === "tool_use");
  if (!called || response.stop_reason === "max_tokens") {
    const why = globalThis.JSON.stringify({ ...response, content: undefined });
    throw new globalThis.Error(`No complete set_label call: ${why}`);
  }
  const call = response.content.find((block) => block.type === "tool_use");
  return { type: JSON, label: call?.input, footer: Error({ reason: "no more" }) };
}
