import { client, messages } from "../kit.js";

interface Chat {
  chat: { completions: { create(body: object): Promise<unknown> } };
}

function providerOf(model: string) {
  return model.startsWith("claude") ? "anthropic" : "openai";
}

function ask(model: string, other: Chat) {
  if (providerOf(model) === "anthropic") return client.messages.create({ model, max_tokens: 100, messages });
  return other.chat.completions.create({ model, max_tokens: 100, temperature: 0, messages });
}

export function answer(isPaying: boolean, other: Chat) {
  return ask(isPaying ? "claude-sonnet-4-6" : "gpt-4o", other);
}
