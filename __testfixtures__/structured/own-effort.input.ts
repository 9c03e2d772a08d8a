// fixture: { "structuredOutput": true }
import { client, labelTool, messages } from "../kit";

async function lowered() {
  const response = await client.messages.create({
    model: "claude-opus-4-6",
    max_tokens: 1024,
    output_config: { effort: "max" },
    tools: [labelTool],
    tool_choice: { type: "tool", name: "set_label" },
    messages,
  });
  return response.content.find((b) => b.type === "tool_use")?.input;
}

const EFFORT = "medium";

async function kept() {
  const response = await client.messages.create({
    model: "claude-sonnet-4-6",
    max_tokens: 1024,
    output_config: { effort: EFFORT },
    tools: [labelTool],
    tool_choice: { type: "tool", name: "set_label" },
    messages,
  });
  return response.content.find((b) => b.type === "tool_use")?.input;
}

export const run = async () => [await lowered(), await kept()];
