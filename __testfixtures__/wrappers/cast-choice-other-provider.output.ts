import type Anthropic from "@anthropic-ai/sdk";
import { client, labelTool, messages } from "../kit.js";

interface Options {
  system: string;
  toolChoice: { type: "tool"; name: string } | { type: "auto" };
}

async function askClaude(options: Options) {
  const response = await client.messages.create({
    model: "claude-sonnet-5-5",
    max_tokens: 1400,
    thinking: { type: "between_tools" },
    system: `${options.system}${options.toolChoice.type === "tool" ? `\n\nRespond by calling the ${options.toolChoice.name} tool.` : ""}`,
    tools: [labelTool],
    tool_choice: options.toolChoice.type === "tool" ? { type: "auto" } : options.toolChoice as Anthropic.ToolChoice,
    messages,
  });
  if (
    options.toolChoice.type === "tool" &&
    (response.stop_reason === "max_tokens" || !response.content.some((block) => block.type === "tool_use"))
  ) {
    const why = JSON.stringify({ ...response, content: undefined });
    throw new Error(`No complete ${options.toolChoice.name} call: ${why}`);
  }
  return response.content.find((block) => block.type === "tool_use")?.input;
}

function choiceForOthers({ toolChoice }: Options) {
  return toolChoice.type === "auto" ? "auto" : { type: "function", function: { name: toolChoice.name } };
}

export async function run() {
  const options: Options = { system: "You sort mail.", toolChoice: { type: "tool", name: "set_label" } };
  return [await askClaude(options), choiceForOthers(options)];
}
