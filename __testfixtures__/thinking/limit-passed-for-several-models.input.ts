import { client, messages } from "../kit.js";

async function ask(model: string, limit: number) {
  const response = await client.messages.create({ model, max_tokens: limit, messages });
  return response.stop_reason;
}

export async function run() {
  const answers = [];
  for (const model of ["claude-opus-4-6", "claude-haiku-4-5"]) answers.push(await ask(model, 500));
  return answers;
}

export const title = () => ask("claude-opus-4-6", 200);
