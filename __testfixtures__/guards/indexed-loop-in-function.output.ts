import type Anthropic from "@anthropic-ai/sdk";
import { client, labelTool, messages } from "../kit.js";

function toolInput(content: Anthropic.ContentBlock[]) {
  for (let index = 0; index < content.length; index++) {
    const block = content[index];
    if (block.type === "tool_use") return block.input;
  }
  return null;
}

export async function run() {
  // TODO(tool-migrate): the model can now skip the call, so its fallback is live. Retry or throw?
  const response = await client.messages.create({
    model: "claude-sonnet-5-5",
    max_tokens: 1400,
    system: "Respond by calling the set_label tool.",
    thinking: { type: "between_tools" },
    tools: [labelTool],
    tool_choice: { type: "auto" },
    messages,
  });
  if (!response.content.some((block) => block.type === "tool_use")) {
    console.warn("No set_label call:", { ...response, content: undefined });
  }
  return toolInput(response.content);
}
