import type Anthropic from "@anthropic-ai/sdk";
import { client, messages } from "../kit.js";

export function textOf(response: Anthropic.Message) {
  const block = response.content.find((b) => b.type === "text") ?? response.content[0];
  return block.type === "text" ? block.text : "";
}

export function chat() {
  return client.messages.create({
    model: "claude-opus-5-5",
    max_tokens: 5000,
    output_config: { effort: "low" },
    messages,
  });
}
