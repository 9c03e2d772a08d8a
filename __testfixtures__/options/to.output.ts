import { client, labelTool, messages } from "../kit.js";

export async function run() {
  const response = await client.messages.create({
    model: "claude-opus-5-6",
    max_tokens: 5000,
    system: "Respond by calling the set_label tool.",
    output_config: { effort: "low" },
    tools: [labelTool],
    tool_choice: { type: "auto" },
    messages,
  });
  const called = response.content.some((block) => block.type === "tool_use");
  if (
    !called ||
    ["max_tokens", "schema_enforcement_failed"].includes(String(response.stop_reason))
  ) {
    const why = JSON.stringify({ ...response, content: undefined });
    throw new Error(`No complete set_label call: ${why}`);
  }
  return response.content.find((block) => block.type === "tool_use")?.input;
}
