import { client, messages } from "../kit.js";

const MODELS = [
  { id: "claude-sonnet-4-6", price: 3 },
  { id: "claude-haiku-4-5", price: 1 },
];
const MODEL = "claude-sonnet-4-6";

export async function run() {
  await client.messages.create({
    model: MODEL,
    max_tokens: 1024,
    messages,
  });
  return MODELS.find((model) => model.id === MODEL)!.price > 0;
}
