import { client, messages } from "../kit.js";

export async function run() {
  const response = await client.messages.create({
    model: "claude-opus-5-5",
    max_tokens: 5000,
    output_config: { effort: "low" },
    messages,
  });
  return response.content.find((block) => block.type === "text").text;
}
