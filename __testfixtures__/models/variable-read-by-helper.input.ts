import { client, messages } from "../kit.js";

function setting(name: string) {
  return process.env[name];
}

const MODEL = setting("DRAFT_MODEL") ?? "claude-sonnet-4-6";

export const chat = () => client.messages.create({ model: MODEL, max_tokens: 8000, messages });
