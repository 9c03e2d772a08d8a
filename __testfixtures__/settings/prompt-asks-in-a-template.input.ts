import { client, labelTool } from "../kit.js";

export async function label(text: string) {
  const reply = await client.messages.create({
    model: "claude-sonnet-5",
    max_tokens: 500,
    tools: [labelTool],
    tool_choice: { type: "tool", name: "set_label" },
    messages: [{ role: "user", content: `Call set_label for this message.\n\n${text}` }],
  });
  return reply.content.find((block) => block.type === "tool_use")?.input;
}

export const run = () => label("Where is my parcel?");
