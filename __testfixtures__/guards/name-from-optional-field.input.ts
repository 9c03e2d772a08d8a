import { client, labelTool, messages, searchTool } from "../kit.js";

async function ask(options: { step?: { tool: string } }) {
  const response = await client.messages.create({
    model: "claude-sonnet-4-6",
    max_tokens: 1024,
    tools: [labelTool, searchTool],
    tool_choice: options.step ? { type: "tool", name: options.step.tool } : { type: "auto" },
    messages,
  });
  return response.content.find((block) => block.type === "tool_use")?.input;
}

export const run = () => ask(JSON.parse(process.env.OPTIONS ?? '{ "step": { "tool": "set_label" } }'));
