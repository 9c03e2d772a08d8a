import { client, messages } from "../kit.js";

export function ask() {
  return client.messages.create({ model: "claude-opus-5-5", max_tokens: 4000, output_config: { effort: "low" }, messages });
}
