import type Anthropic from "@anthropic-ai/sdk";
import { client, labelTool, messages } from "../kit.js";

interface Options {
  tools?: Anthropic.Tool[];
  toolChoice?: Anthropic.ToolChoice;
  system?: string;
}

function ask({ tools, toolChoice, system }: Options) {
  return client.messages.create({
    model: "claude-sonnet-5-5",
    max_tokens: 1400,
    thinking: { type: "between_tools" },
    system,
    tools,
    tool_choice: toolChoice,
    messages,
  });
}

export async function run() {
  const response = await ask({
    tools: [labelTool],
    toolChoice: { type: "auto" },
    system: "Respond by calling the set_label tool.",
  });
  const called = response.content.some((block) => block.type === "tool_use");
  if (!called || response.stop_reason === "max_tokens") {
    const why = JSON.stringify({ ...response, content: undefined });
    throw new Error(`No complete set_label call: ${why}`);
  }
  return response.content.find((block) => block.type === "tool_use")?.input;
}

export const greet = () => ask({ system: "Be brief." });
