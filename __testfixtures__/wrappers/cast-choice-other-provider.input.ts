import type Anthropic from "@anthropic-ai/sdk";
import { client, labelTool, messages } from "../kit.js";

interface Options {
  system: string;
  toolChoice: { type: "tool"; name: string } | { type: "auto" };
}

async function askClaude(options: Options) {
  const response = await client.messages.create({
    model: "claude-sonnet-4-6",
    max_tokens: 1024,
    system: options.system,
    tools: [labelTool],
    tool_choice: options.toolChoice as Anthropic.ToolChoice,
    messages,
  });
  return response.content.find((block) => block.type === "tool_use")?.input;
}

function choiceForOthers({ toolChoice }: Options) {
  return toolChoice.type === "auto" ? "auto" : { type: "function", function: { name: toolChoice.name } };
}

export async function run() {
  const options: Options = { system: "You sort mail.", toolChoice: { type: "tool", name: "set_label" } };
  return [await askClaude(options), choiceForOthers(options)];
}
