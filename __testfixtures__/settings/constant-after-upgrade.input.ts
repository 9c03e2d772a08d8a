// fixture: { "sdk": "0.137.0" }
import { client, messages } from "../kit.js";

const LOW_EFFORT = { output_config: { effort: "low" } } as const;

export function ask() {
  return client.messages.create({ model: "claude-opus-5-5", max_tokens: 4000, ...LOW_EFFORT, messages });
}
