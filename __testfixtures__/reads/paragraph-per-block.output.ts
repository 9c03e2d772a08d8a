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
      model: "claude-opus-5-5",
      max_tokens: 5000,
      output_config: { effort: "low" },
      stream: true,
      messages,
    }),
  });
  let text = "";
  let thinkingIndex = -1;
  for (const line of (await response.text()).split("\n")) {
    if (!line.startsWith("data: ")) continue;
    const event = JSON.parse(line.slice(6)) as StreamEvent;
    if (
      event.type === "content_block_start" &&
      event.content_block?.type === "thinking"
    ) {
      thinkingIndex = event.index ?? -1;
    }
    if (event.index === thinkingIndex) continue;
    text += event.delta?.text ?? "";
    if (event.type === "content_block_stop") text += "\n";
  }
  return text;
}
