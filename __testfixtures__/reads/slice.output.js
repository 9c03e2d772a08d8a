import { client, messages } from "../kit.js";

export async function run() {
  const response = await client.messages.create({
    model: "claude-opus-4-8",
    max_tokens: 1024,
    messages,
  });
  // TODO(tool-migrate): not migrated. Select the block by its `type`, and run again.
  const [first] = response.content.slice(0, 1);
  return first.text;
}
