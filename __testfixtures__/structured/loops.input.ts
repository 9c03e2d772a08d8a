// fixture: { "structuredOutput": true }
import { client, labelTool, messages } from "../kit";

async function returns() {
  const response = await client.messages.create({
    model: "claude-opus-4-6",
    max_tokens: 1024,
    tools: [labelTool],
    tool_choice: { type: "tool", name: "set_label" },
    messages,
  });
  for (const block of response.content) {
    if (block.type === "tool_use" && block.name === "set_label") return block.input as { label: string };
  }
  throw new Error("No label");
}

async function skips() {
  const response = await client.messages.create({
    model: "claude-sonnet-4-6",
    max_tokens: 1024,
    tools: [labelTool],
    tool_choice: { type: "tool", name: "set_label" },
    messages,
  });
  const labels: unknown[] = [];
  for (const block of response.content) {
    if (block.type !== "tool_use") continue;
    labels.push(block.input);
  }
  return labels;
}

async function maps() {
  const response = await client.messages.create({
    model: "claude-sonnet-4-6",
    max_tokens: 1024,
    tools: [labelTool],
    tool_choice: { type: "tool", name: "set_label" },
    messages,
  });
  if (response.stop_reason !== "tool_use") throw new Error("No labels");
  return response.content.filter((b) => b.type === "tool_use").map((b) => b.input);
}

export const run = async () => [await returns(), await skips(), await maps()];
