import { client, messages } from "../kit.js";

export async function answer() {
  const response = await client.messages.create({
    model: "claude-opus-4-8",
    max_tokens: 1024,
    messages,
  });
  // TODO(tool-migrate): not migrated. Count only the blocks of the `type` that the code uses, and run again.
  if (response.content.length !== 1 || response.content[0].type !== "text") throw new Error("Unexpected reply");
  return response.content[0].text;
}
