// fixture: { "sdk": "0.137.0" }
import { client, messages } from "../kit.js";

const CHEAPER: Record<string, string | undefined> = {
  "claude-opus-4-6": "claude-sonnet-4-6",
  "claude-sonnet-4-6": "claude-haiku-4-5",
};

export async function run() {
  const stops: (string | null)[] = [];
  let model: string | undefined = "claude-opus-4-6";
  while (model) {
    const reply = await client.messages.create({
      model,
      max_tokens: 8000,
      temperature: 0,
      messages,
    });
    stops.push(reply.stop_reason);
    model = CHEAPER[model];
  }
  return stops;
}
