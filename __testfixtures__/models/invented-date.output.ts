import { client, messages } from "../kit.js";

export function chat() {
  return client.messages.create({
    model: "claude-sonnet-5-5",
    max_tokens: 1024,
    thinking: { type: "between_tools" },
    messages,
  });
}
