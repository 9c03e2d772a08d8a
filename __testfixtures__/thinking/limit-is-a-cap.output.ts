import { client, messages } from "../kit.js";

const MOST_TOKENS = 2000;

export function reply(maxTokens: number) {
  return client.messages.create({
    model: "claude-opus-5-5",
    max_tokens: maxTokens > MOST_TOKENS ? MOST_TOKENS : maxTokens,
    output_config: { effort: "low" },
    messages,
  });
}
