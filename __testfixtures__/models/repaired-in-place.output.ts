import { client, labelTool, messages } from "../kit.js";

export async function label() {
  const response = await client.messages.create({
    model: "claude-sonnet-5-6",
    max_tokens: 5000,
    system: "Respond by calling the set_label tool.",
    output_config: { effort: "low" },
    tools: [labelTool],
    tool_choice: { type: "auto" },
    messages,
  });
  if (
    ["max_tokens", "schema_enforcement_failed"].includes(String(response.stop_reason)) ||
    !response.content.some((block) => block.type === "tool_use")
  ) {
    throw new Error(
      `No complete set_label call from ${response.model} (stop_reason: ${response.stop_reason}, stop_details: ${JSON.stringify(response.stop_details)})`,
    );
  }
  return response.content.find((block) => block.type === "tool_use")?.input;
}
