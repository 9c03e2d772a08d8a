import { client } from "../kit.js";

export function list(question, opening) {
  const turns = [{ role: "user", content: question }];
  // TODO(tool-migrate): not migrated. Ask for the format in the prompt or with `output_config.format`, and remove the prefill.
  if (opening) turns[turns.length] = { role: "assistant", content: "1." };
  return client.messages.create({ model: "claude-opus-4-5", max_tokens: 300, messages: turns });
}
