// fixture: { "sdk": "0.60.0" }
// @ts-check
import { client, messages } from "../kit.js";

export function ask() {
  return client.messages.create({ model: "claude-opus-4-6", max_tokens: 200, messages });
}
