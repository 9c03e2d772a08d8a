import { client, labelTool, messages } from "../kit.js";

async function label(insist: boolean): Promise<unknown> {
  const response = await client.messages.create({
    model: "claude-sonnet-5-5",
    max_tokens: 1400,
    ...(insist ? { system: "Respond by calling the set_label tool." } : {}),
    thinking: { type: "between_tools" },
    tools: [labelTool],
    tool_choice: insist ? { type: "auto" } : { type: "none" },
    messages,
  });
  if (
    insist &&
    (response.stop_reason === "max_tokens" ||
      !response.content.some((block) => block.type === "tool_use"))
  ) {
    const why = JSON.stringify({ ...response, content: undefined });
    throw new Error(`No complete set_label call: ${why}`);
  }
  const input = response.content.find((block) => block.type === "tool_use")?.input;
  return input || insist ? input : label(true);
}

export const run = () => label(false);
