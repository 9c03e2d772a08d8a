import { client, labelTool, messages } from "../kit.js";

async function label(model: string) {
  const response = await client.messages.create({
    model,
    max_tokens: 5000,
    system: "Respond by calling the set_label tool.",
    ...(model === "claude-sonnet-5-5" && { thinking: { type: "between_tools" } }),
    ...(model === "claude-opus-5-5" && { output_config: { effort: "low" } }),
    tools: [labelTool],
    tool_choice: { type: "auto" },
    messages,
  });
  const called = response.content.some((block) => block.type === "tool_use");
  if (!called || response.stop_reason === "max_tokens") {
    const why = JSON.stringify({ ...response, content: undefined });
    throw new Error(`No complete set_label call: ${why}`);
  }
  return response.content.find((block) => block.type === "tool_use")?.input;
}

export const run = async () => [await label("claude-sonnet-5-5"), await label("claude-opus-5-5")];
