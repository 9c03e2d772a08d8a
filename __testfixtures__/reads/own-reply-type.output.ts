import { messages } from "../kit.js";

interface Reply {
  content: { text: string; type?: string }[];
}

export async function run() {
  const reply = await fetch("https://api.anthropic.com/v1/messages", {
    method: "POST",
    body: JSON.stringify({
      model: "claude-opus-5-5",
      max_tokens: 5000,
      output_config: { effort: "low" },
      messages,
    }),
  });
  const data = (await reply.json()) as Reply;
  return data.content.filter((block) => block.type === "text")[0].text;
}
