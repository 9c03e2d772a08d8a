import { client, labelTool, messages } from "../kit.js";

async function reply(mustLabel: boolean) {
  const response = await client.messages.create({
    model: "claude-sonnet-5-5",
    max_tokens: 1400,
    ...(mustLabel ? { system: "Respond by calling the set_label tool." } : {}),
    thinking: { type: "between_tools" },
    tools: [labelTool],
    tool_choice: { type: "auto" },
    messages,
  });
  if (
    mustLabel &&
    (response.stop_reason === "max_tokens" ||
      !response.content.some((block) => block.type === "tool_use"))
  ) {
    const why = JSON.stringify({ ...response, content: undefined });
    throw new Error(`No complete set_label call: ${why}`);
  }
  return response.content.find((block) => block.type === "tool_use")?.input;
}

export const run = async () => [await reply(true), await reply(false)];
