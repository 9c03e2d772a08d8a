import { client, messages } from "../kit.js";

export async function ask(careful: boolean) {
  const thinking = careful ? ({ type: "adaptive" } as const) : undefined;
  const reply = await client.messages.create({ model: "claude-sonnet-5-5", max_tokens: 9000, thinking: thinking ?? { type: "between_tools" }, messages });
  return { thought: thinking !== undefined, stop: reply.stop_reason };
}

export const run = async () => [await ask(true), await ask(false)];
