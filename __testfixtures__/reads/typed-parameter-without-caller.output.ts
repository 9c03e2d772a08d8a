import type Anthropic from "@anthropic-ai/sdk";
import { client, messages } from "../kit.js";

export function textOf(response: Anthropic.Message) {
  // TODO(tool-migrate): not migrated. Select the blocks by their `type`, and run again.
  // TODO(tool-migrate): select this block by type; a thinking block can come first.
  const block = response.content[0];
  return block.type === "text" ? block.text : "";
}

export function chat() {
  return client.messages.create({
    model: "claude-opus-4-8",
    max_tokens: 1024,
    messages,
  });
}
