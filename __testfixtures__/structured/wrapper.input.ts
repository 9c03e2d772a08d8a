// fixture: { "structuredOutput": true }
import type Anthropic from "@anthropic-ai/sdk";
import { client, labelTool, messages, searchTool } from "../kit";

async function extract<T>(model: string, tool: Anthropic.Tool): Promise<T> {
  const response = await client.messages.create({
    model,
    max_tokens: 1024,
    tools: [tool],
    tool_choice: { type: "tool", name: tool.name },
    messages,
  });
  const block = response.content.find((b) => b.type === "tool_use" && b.name === tool.name);
  return (block as Anthropic.ToolUseBlock).input as T;
}

export const run = async () => [
  await extract<{ label: string }>("claude-sonnet-4-6", labelTool),
  await extract<{ query: string }>("claude-opus-4-6", searchTool),
];
