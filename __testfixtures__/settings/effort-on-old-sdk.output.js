// @ts-check
import { client, messages } from "../kit.js";

const LOW_EFFORT = /** @type {const} */ ({ output_config: { effort: "low" } });

export function ask() {
  return client.messages.create({
    model: "claude-opus-5-5",
    max_tokens: 4000,
    ...LOW_EFFORT,
    messages,
  });
}
