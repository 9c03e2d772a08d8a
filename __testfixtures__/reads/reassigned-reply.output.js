import { client, messages } from "../kit.js";

export async function run() {
  let response = await client.messages.create({
    model: "claude-opus-5-5",
    max_tokens: 5000,
    output_config: { effort: "low" },
    messages,
  });
  const draft = response.content.find((block) => block.type === "text").text;
  response = await client.messages.create({
    model: "claude-opus-5-5",
    max_tokens: 5000,
    output_config: { effort: "low" },
    messages,
  });
  response.content.at(-1).text += " (second)";
  return [draft, response.content.find((block) => block.type === "text").text];
}
