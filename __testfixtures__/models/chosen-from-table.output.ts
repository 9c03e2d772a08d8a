import { client, labelTool, messages } from "../kit.js";

const MODELS = { fast: "claude-haiku-4-5", smart: "claude-sonnet-5-5" } as const;

export async function run() {
  const response = await client.messages.create({
    model: MODELS.smart,
    max_tokens: 1400,
    system: "Respond by calling the set_label tool.",
    thinking: { type: "between_tools" },
    tools: [labelTool],
    tool_choice: { type: "auto" },
    messages,
  });
  if (response.stop_reason === "max_tokens" || !response.content.some((block) => block.type === "tool_use")) {
    throw new Error(`No complete set_label call: ${JSON.stringify({ ...response, content: undefined })}`);
  }
  return response.content.find((block) => block.type === "tool_use")?.input;
}

export const greet = () => client.messages.create({ model: MODELS.fast, max_tokens: 1024, messages });
