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
  const call = response.content.find((block) => block.type === "tool_use");
  const isMissing = !call;
  // TODO(tool-migrate): the model can now skip the call, so its fallback is live. Retry or throw?
  if (isMissing) {
    console.warn("No set_label call:", { ...response, content: undefined });
    return { label: "unknown" };
  }
  return call.input;
}
