import type Anthropic from "@anthropic-ai/sdk";
import { client } from "../kit.js";

function preview(turn: Anthropic.MessageParam): string {
  if (typeof turn.content === "string") return turn.content;
  return turn.content?.[0]?.type === "text" ? turn.content[0].text : "[file]";
}

export async function run() {
  const turns: Anthropic.MessageParam[] = [{ role: "user", content: "Hello." }];
  const response = await client.messages.create({
    model: "claude-opus-5-5",
    max_tokens: 5000,
    output_config: { effort: "low" },
    messages: turns,
  });
  turns.push({ role: "assistant", content: response.content.filter((block): boolean => block.type !== "thinking") });
  return turns.map(preview);
}
