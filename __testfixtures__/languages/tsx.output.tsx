import { client, messages } from "../kit.js";

export async function Reply() {
  const response = await client.messages.create({
    model: "claude-opus-5-5",
    max_tokens: 5000,
    output_config: { effort: "low" },
    messages,
  });
  const textBlock = response.content.find((block) => block.type === "text") ?? response.content[0];
  return <p>{textBlock.type === "text" && textBlock.text}</p>;
}
