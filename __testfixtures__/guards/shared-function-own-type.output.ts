import { labelTool, messages } from "../kit.js";

interface Reply {
  content: { input?: unknown; type?: string }[];
}

/** A tool call is asked for, not forced, so a reply can lack it. */
function assertToolCall(
  response: {
    stop_reason?: string | null;
    content?: { type?: string; name?: string }[];
  },
  tool: string,
): void {
  const called = response.content?.some((block) => block.type === "tool_use");
  if (!called || response.stop_reason === "max_tokens") {
    const why = JSON.stringify({ ...response, content: undefined });
    throw new Error(`No complete ${tool} call: ${why}`);
  }
}

async function first() {
  const response = await fetch("https://api.anthropic.com/v1/messages", {
    method: "POST",
    headers: { "anthropic-version": "2023-06-01", "x-api-key": "key" },
    body: JSON.stringify({
      model: "claude-sonnet-5-5",
      max_tokens: 1400,
      system: "Respond by calling the set_label tool.",
      thinking: { type: "between_tools" },
      tools: [labelTool],
      tool_choice: { type: "auto" },
      messages,
    }),
  });
  const reply = (await response.json()) as Reply;
  assertToolCall(reply, "set_label");
  return reply.content.find((block) => block.input)?.input;
}

async function second() {
  const response = await fetch("https://api.anthropic.com/v1/messages", {
    method: "POST",
    headers: { "anthropic-version": "2023-06-01", "x-api-key": "key" },
    body: JSON.stringify({
      model: "claude-sonnet-5-5",
      max_tokens: 1400,
      system: "Respond by calling the set_label tool.",
      thinking: { type: "between_tools" },
      tools: [labelTool],
      tool_choice: { type: "auto" },
      messages,
    }),
  });
  const reply = (await response.json()) as Reply;
  assertToolCall(reply, "set_label");
  return reply.content.find((block) => block.input)?.input;
}

export const run = async () => [await first(), await second()];
