import { client, messages } from "../kit.js";

const MOST_TOKENS = 2000;

export function reply(maxTokens: number) {
  return client.messages.create({
    model: "claude-opus-5-5",
    // TODO(tool-migrate): thinking counts against this limit. Add about 4000 where it is set.
    max_tokens: maxTokens > MOST_TOKENS ? MOST_TOKENS : maxTokens,
    output_config: { effort: "low" },
    messages,
  });
}
