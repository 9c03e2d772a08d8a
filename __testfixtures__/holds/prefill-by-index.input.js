import { client } from "../kit.js";

export function list(question, opening) {
  const turns = [{ role: "user", content: question }];
  if (opening) turns[turns.length] = { role: "assistant", content: "1." };
  return client.messages.create({ model: "claude-opus-4-5", max_tokens: 300, messages: turns });
}
