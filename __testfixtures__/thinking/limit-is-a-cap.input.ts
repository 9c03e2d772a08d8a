import { client, messages } from "../kit.js";

const MOST_TOKENS = 2000;

export function reply(maxTokens: number) {
  return client.messages.create({
    model: "claude-opus-4-8",
    max_tokens: maxTokens > MOST_TOKENS ? MOST_TOKENS : maxTokens,
    messages,
  });
}
