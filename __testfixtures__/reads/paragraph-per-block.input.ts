import { messages } from "../kit.js";

interface StreamEvent {
  type: string;
  index?: number;
  delta?: { text?: string };
  content_block?: { type: string };
}

export async function run() {
  const response = await fetch("https://api.anthropic.com/v1/messages", {
    method: "POST",
    body: JSON.stringify({
      model: "claude-opus-4-8",
      max_tokens: 1024,
      stream: true,
      messages,
    }),
  });
  let text = "";
  for (const line of (await response.text()).split("\n")) {
    if (!line.startsWith("data: ")) continue;
    const event = JSON.parse(line.slice(6)) as StreamEvent;
    text += event.delta?.text ?? "";
    if (event.type === "content_block_stop") text += "\n";
  }
  return text;
}
