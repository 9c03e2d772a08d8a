import { client, messages } from "../kit.js";

function send(model: "gpt-4o") {
  return client.messages.create({
    model,
    max_tokens: 1024,
    ...((model as string) === "claude-sonnet-5-5" && { thinking: { type: "between_tools" } }),
    messages,
  });
}

function route(model: string) {
  return send(model as "gpt-4o");
}

export const draft = () => route("claude-sonnet-5-5");
export const tag = () => route("claude-haiku-4-5");
export const title = () => route("claude-sonnet-5-5");
export const summary = () => route("claude-sonnet-5-5");
