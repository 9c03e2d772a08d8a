import { client, messages } from "../kit.js";

function ask(model) {
  return client.messages.create({ model, max_tokens: 300, messages: [...messages, { role: "assistant", content: "[" }] });
}

export const draft = () => ask("claude-sonnet-4-6");
export const edit = () => ask("claude-opus-4-5");
