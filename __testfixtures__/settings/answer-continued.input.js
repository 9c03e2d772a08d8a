import { client } from "../kit.js";

export async function write(topic) {
  const turns = [{ role: "user", content: topic }];
  for (;;) {
    const reply = await client.messages.create({ model: "claude-opus-4-5", max_tokens: 900, temperature: 1, messages: turns });
    if (reply.stop_reason !== "max_tokens") return reply;
    turns.push({ role: "assistant", content: reply.content });
  }
}
