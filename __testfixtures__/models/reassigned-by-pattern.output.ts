import { client, messages } from "../kit.js";

export async function ask(settings: { id: string } | undefined) {
  let model = "claude-sonnet-5-5";
  if (settings) ({ id: model } = settings);
  return client.messages.create({
    model,
    max_tokens: 1024,
    ...(model === "claude-sonnet-5-5" && { thinking: { type: "between_tools" } }),
    messages,
  });
}
