import { labelTool, messages } from "../kit.js";

interface Reply {
  content: { input?: unknown }[];
}

async function first() {
  const response = await fetch("https://api.anthropic.com/v1/messages", {
    method: "POST",
    headers: { "anthropic-version": "2023-06-01", "x-api-key": "key" },
    body: JSON.stringify({
      model: "claude-sonnet-4-6",
      max_tokens: 1024,
      tools: [labelTool],
      tool_choice: { type: "tool", name: "set_label" },
      messages,
    }),
  });
  const reply = (await response.json()) as Reply;
  return reply.content.find((block) => block.input)?.input;
}

async function second() {
  const response = await fetch("https://api.anthropic.com/v1/messages", {
    method: "POST",
    headers: { "anthropic-version": "2023-06-01", "x-api-key": "key" },
    body: JSON.stringify({
      model: "claude-sonnet-4-6",
      max_tokens: 1024,
      tools: [labelTool],
      tool_choice: { type: "tool", name: "set_label" },
      messages,
    }),
  });
  const reply = (await response.json()) as Reply;
  return reply.content.find((block) => block.input)?.input;
}

export const run = async () => [await first(), await second()];
