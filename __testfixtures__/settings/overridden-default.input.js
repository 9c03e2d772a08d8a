// fixture: { "sdk": "0.137.0" }
import { client, messages } from "../kit.js";

const OWN = { model: "claude-sonnet-4-6", max_tokens: 1024, temperature: 0.7 };
const SHARED = { max_tokens: 1024, top_p: 0.5 };

export async function run() {
  const replies = [
    await client.messages.create({ ...OWN, messages, temperature: 0.2 }),
    await client.messages.create({ ...SHARED, model: "claude-haiku-4-5", messages }),
    await client.messages.create({ ...SHARED, model: "claude-sonnet-4-6", messages, top_p: 0.2 }),
  ];
  return replies.map((reply) => reply.stop_reason);
}
