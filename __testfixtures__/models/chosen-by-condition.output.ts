import { client, labelTool, messages } from "../kit.js";

async function label(isHard: boolean) {
  const model = isHard ? "claude-sonnet-5-5" : "claude-haiku-4-5";
  const response = await client.messages.create({
    model,
    max_tokens: model === "claude-sonnet-5-5" ? 1400 : 1024,
    ...(model !== "claude-haiku-4-5" ? { system: "Respond by calling the set_label tool." } : {}),
    ...(model === "claude-sonnet-5-5" && { thinking: { type: "between_tools" } }),
    tools: [labelTool],
    tool_choice: model === "claude-haiku-4-5" ? { type: "tool", name: "set_label" } : { type: "auto" },
    messages,
  });
  const called = response.content.some((block) => block.type === "tool_use");
  if (!called || response.stop_reason === "max_tokens") {
    const why = JSON.stringify({ ...response, content: undefined });
    throw new Error(`No complete set_label call: ${why}`);
  }
  return response.content.find((block) => block.type === "tool_use")?.input;
}

export const run = async () => [await label(true), await label(false)];
