import { z } from "zod";
import { messages } from "../kit.js";

const Reply = z.object({ content: z.array(z.object({ type: z.literal("text"), text: z.string() })) });

export async function answer() {
  const reply = await fetch("https://api.anthropic.com/v1/messages", {
    method: "POST",
    body: JSON.stringify({
      model: "claude-opus-4-8",
      max_tokens: 1024,
      messages,
    }),
  });
  // TODO(tool-migrate): not migrated. Let the schema pass blocks of type `"thinking"`, and run again.
  const data = Reply.parse(await reply.json());
  return data.content[0].text;
}
