import { labelTool, messages } from "../kit.js";

interface Body {
  model: string;
  max_tokens: number;
  messages: unknown[];
  tools?: unknown[];
  tool_choice?: { type: "tool"; name: string } | { type: "auto" };
  system?: string;
  thinking?: { type: string };
}

interface Reply {
  content: { type: string; input?: unknown }[];
  stop_reason?: string | null;
}

async function send(body: Body): Promise<Reply> {
  const res = await fetch("https://api.anthropic.com/v1/messages", {
    method: "POST",
    body: JSON.stringify(body),
  });
  return (await res.json()) as Reply;
}

export async function run() {
  const response = await send({
    model: "claude-sonnet-5-5",
    max_tokens: 1400,
    system: "Respond by calling the set_label tool.",
    thinking: { type: "between_tools" },
    tools: [labelTool],
    tool_choice: { type: "auto" },
    messages,
  });
  const called = response.content.some((block) => block.type === "tool_use");
  if (!called || response.stop_reason === "max_tokens") {
    const why = JSON.stringify({ ...response, content: undefined });
    throw new Error(`No complete set_label call: ${why}`);
  }
  return response.content.find((block) => block.type === "tool_use")?.input;
}
