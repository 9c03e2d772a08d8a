import { client, labelTool } from "../kit.js";

export async function label(text: string) {
  const reply = await client.messages.create({
    model: "claude-sonnet-5-5",
    max_tokens: 500,
    thinking: { type: "between_tools" },
    tools: [labelTool],
    tool_choice: { type: "auto" },
    messages: [{ role: "user", content: `Call set_label for this message.\n\n${text}` }],
  });
  const called = reply.content.some((block) => block.type === "tool_use");
  if (!called || reply.stop_reason === "max_tokens") {
    const why = JSON.stringify({ ...reply, content: undefined });
    throw new Error(`No complete set_label call: ${why}`);
  }
  return reply.content.find((block) => block.type === "tool_use")?.input;
}

export const run = () => label("Where is my parcel?");
