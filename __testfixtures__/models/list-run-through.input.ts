import { client, messages } from "../kit.js";

const JURY = [
  { id: "claude-sonnet-4-6", weight: 2 },
  { id: "claude-haiku-4-5", weight: 1 },
];

async function verdictOf(model: string, limit: number) {
  const response = await client.messages.create({ model, max_tokens: limit, messages });
  return response.stop_reason;
}

export async function run() {
  return Promise.all(JURY.map(async ({ id, weight }) => ({ weight, verdict: await verdictOf(id, 500) })));
}
