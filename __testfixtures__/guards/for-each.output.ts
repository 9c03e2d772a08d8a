import { client, labelTool, messages } from "../kit.js";

export async function run() {
  const response = await client.messages.create({
    model: "claude-sonnet-5-5",
    max_tokens: 1400,
    system: "Respond by calling the set_label tool.",
    thinking: { type: "between_tools" },
    tools: [labelTool],
    tool_choice: { type: "auto" },
    messages,
  });
  let input: unknown = null;
  response.content.forEach((block) => {
    if (block.type === "tool_use") input = block.input;
  });
  // TODO(tool-migrate): the model can now skip the call, so its fallback is live. Retry or throw?
  if (!input) {
    console.warn("No set_label call:", { ...response, content: undefined });
    return { label: "unknown" };
  }
  return input;
}
