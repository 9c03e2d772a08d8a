import { client, messages } from "../kit.js";

const cache = new Map();

export async function run() {
  const response = await client.messages.create({
    model: "claude-opus-5-5",
    max_tokens: 5000,
    output_config: { effort: "low" },
    messages,
  });
  cache.set("latest", response);
  return cache.get("latest").content.find((block) => block.type === "text").text;
}
