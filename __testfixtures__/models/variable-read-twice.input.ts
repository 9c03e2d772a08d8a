import { client, messages } from "../kit.js";

export function chat() {
  return client.messages.create({
    model: process.env.CHAT_MODEL ?? "claude-sonnet-4-6",
    max_tokens: 1024,
    messages,
  });
}

export function summary() {
  return client.messages.create({
    model: process.env.CHAT_MODEL ?? "claude-sonnet-4-6",
    max_tokens: 256,
    messages,
  });
}
