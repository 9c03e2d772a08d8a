import { z } from "zod";
import { messages } from "../kit.js";

const Reply = z.object({ content: z.array(z.object({ type: z.literal("text"), text: z.string() })) });

export async function answer() {
  const reply = await fetch("https://api.anthropic.com/v1/messages", {
    method: "POST",
    body: JSON.stringify({
      model: "claude-opus-5-5",
      max_tokens: 5000,
      output_config: { effort: "low" },
      messages,
    }),
  });
  const claudeReply = (await reply.json()) as { content?: { type: string }[] };
  claudeReply.content = claudeReply.content?.filter((block) => block.type !== "thinking");
  const data = Reply.parse(claudeReply);
  return data.content[0].text;
}
