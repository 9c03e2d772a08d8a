import { client, messages } from "../kit.js";

export async function run() {
  await client.messages.create({ model: "claude-opus-4-6", max_tokens: 1, messages });
  return "The key works.";
}
