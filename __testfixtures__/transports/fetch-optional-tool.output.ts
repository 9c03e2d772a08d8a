import { labelTool, messages } from "../kit.js";

interface Payload {
  model: string;
  max_tokens: number;
  system: string;
  messages: object[];
  tools?: object[];
  tool_choice?: { type: string; name: string };
  thinking?: { type: string };
}

async function ask({ system, maxTokens = 400, tool }: { system: string; maxTokens?: number; tool?: { name: string } }) {
  const payload: Payload = {
    model: "claude-sonnet-5-5",
    max_tokens: maxTokens,
    thinking: { type: "between_tools" },
    system: `${system}${tool ? `\n\nRespond by calling the ${tool.name} tool.` : ""}`,
    messages,
  };
  if (tool) Object.assign(payload, { tools: [tool], tool_choice: { type: "auto" } });
  const res = await fetch("https://api.anthropic.com/v1/messages", {
    method: "POST",
    headers: { "anthropic-version": "2023-06-01" },
    body: JSON.stringify(payload),
  });
  const data = (await res.json()) as { content: { text?: string; input?: unknown; type?: string }[]; stop_reason?: string | null };
  if (tool && (data.stop_reason === "max_tokens" || !data.content.some((block) => block.type === "tool_use"))) {
    throw new Error(`No complete ${tool.name} call: ${JSON.stringify({ ...data, content: undefined })}`);
  }
  return tool ? data.content.filter((block) => block.type === "tool_use")[0].input : data.content[0].text;
}

export async function run() {
  return [await ask({ system: "Sort the message.", tool: labelTool }), await ask({ system: "Apologise." })];
}
