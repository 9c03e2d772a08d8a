import { client, messages } from "../kit.js";

async function ask() {
  if (process.env.OFFLINE) return null;
  return client.messages.create({
    model: "claude-opus-5-5",
    max_tokens: 5000,
    output_config: { effort: "low" },
    messages,
  });
}

export async function run() {
  const response = await ask();
  return response && response.content.find((block) => block.type === "text").text;
}
