import { client, messages } from "../kit.js";

async function ask(model: string, limit: number) {
  const response = await client.messages.create({
    model,
    max_tokens: model === "claude-opus-5-5" ? Math.max(limit, 8000) : limit,
    ...(model === "claude-opus-5-5" && { output_config: { effort: "low" } }),
    messages,
  });
  return response.stop_reason;
}

export async function run() {
  const answers = [];
  for (const model of ["claude-opus-5-5", "claude-haiku-4-5"]) answers.push(await ask(model, 500));
  return answers;
}

export const title = () => ask("claude-opus-5-5", 4000);
