import { client, messages } from "../kit.js";

const OWN = { model: "claude-sonnet-5-5", max_tokens: 1024, thinking: { type: "between_tools" } };
const SHARED = { max_tokens: 1024, top_p: 0.5 };

export async function run() {
  const replies = [
    await client.messages.create({ ...OWN, messages }),
    await client.messages.create({ ...SHARED, model: "claude-haiku-4-5", messages }),
    await client.messages.create({
      ...SHARED,
      model: "claude-sonnet-5-5",
      thinking: { type: "between_tools" },
      messages,
      top_p: undefined,
    }),
  ];
  return replies.map((reply) => reply.stop_reason);
}
