import { client, messages } from "../kit.js";

function ask(model) {
  // TODO(tool-migrate): not migrated. Ask for the format in the prompt or with `output_config.format`, and remove the prefill.
  return client.messages.create({ model, max_tokens: 300, messages: [...messages, { role: "assistant", content: "[" }] });
}

export const draft = () => ask("claude-sonnet-4-6");
export const edit = () => ask("claude-opus-4-5");
