import { client, labelTool, messages } from "../kit.js";

const DEFAULTS = Object.freeze({ model: "claude-sonnet-5-5", max_tokens: 1400, thinking: { type: "between_tools" } });
const merge = (...parts) => parts.reduce((all, part) => ({ ...all, ...part }), {});

export const chat = () => client.messages.create(Object.assign({}, DEFAULTS, { messages }));

export async function label() {
  const response = await client.messages.create(
    merge(DEFAULTS, {
      tools: [labelTool],
      tool_choice: { type: "auto" },
      messages,
      system: "Respond by calling the set_label tool.",
    }),
  );
  if (response.stop_reason === "max_tokens" || !response.content.some((block) => block.type === "tool_use")) {
    throw new Error(`No complete set_label call: ${JSON.stringify({ ...response, content: undefined })}`);
  }
  return response.content.find((block) => block.type === "tool_use")?.input;
}
