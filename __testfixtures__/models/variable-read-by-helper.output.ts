import { client, messages } from "../kit.js";

function setting(name: string) {
  return process.env[name];
}

// TODO(tool-migrate): set DRAFT_MODEL to claude-sonnet-5-5 where it is deployed.
const MODEL = setting("DRAFT_MODEL") ?? "claude-sonnet-5-5";

export const chat = () => client.messages.create({
  model: MODEL,
  max_tokens: 8000,
  ...(MODEL === "claude-sonnet-5-5" && { thinking: { type: "between_tools" } }),
  messages,
});
