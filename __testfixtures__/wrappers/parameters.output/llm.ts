import type Anthropic from "@anthropic-ai/sdk";
import { client, messages } from "../../kit.js";

export async function callTool(tool: Anthropic.Tool, model = "claude-sonnet-5-5") {
  const response = await client.messages.create({
    model,
    max_tokens: 1400,
    system: `Respond by calling the ${tool.name} tool.`,
    thinking: { type: "between_tools" },
    tools: [tool],
    tool_choice: { type: "auto" },
    messages,
  });
  const called = response.content.some((block) => block.type === "tool_use");
  if (!called || response.stop_reason === "max_tokens") {
    const why = JSON.stringify({ ...response, content: undefined });
    throw new Error(`No complete ${tool.name} call: ${why}`);
  }
  return response.content.find((block) => block.type === "tool_use")?.input;
}
