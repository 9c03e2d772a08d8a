import { client, messages } from "../kit.js";

export async function answer() {
  const response = await client.messages.create({
    model: "claude-opus-5-5",
    max_tokens: 5000,
    output_config: { effort: "low" },
    messages,
  });
  response.content = response.content.filter((block) => block.type !== "thinking");
  if (response.content.length !== 1 || response.content[0].type !== "text") throw new Error("Unexpected reply");
  return response.content[0].text;
}
