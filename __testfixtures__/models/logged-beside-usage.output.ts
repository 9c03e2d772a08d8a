import { client, messages } from "../kit.js";

export async function run() {
  const response = await client.messages.create({
    model: "claude-sonnet-5-5",
    max_tokens: 1024,
    thinking: { type: "between_tools" },
    messages,
  });
  console.log({ model: "claude-sonnet-5-5", tokens: response.usage.output_tokens });
  return response.content.find((block) => block.type === "text")?.text;
}
