import { client, messages } from "../kit.js";

export function chat() {
  // TODO(tool-migrate): set CHAT_MODEL to claude-sonnet-5-5 where it is deployed.
  const model = process.env.CHAT_MODEL ?? "claude-sonnet-5-5";
  return client.messages.create({
    model,
    max_tokens: 1024,
    ...(model === "claude-sonnet-5-5" && { thinking: { type: "between_tools" } }),
    messages,
  });
}

export function summary() {
  const model = process.env.CHAT_MODEL ?? "claude-sonnet-5-5";
  return client.messages.create({
    model,
    max_tokens: 256,
    ...(model === "claude-sonnet-5-5" && { thinking: { type: "between_tools" } }),
    messages,
  });
}
