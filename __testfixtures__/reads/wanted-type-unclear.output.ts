import { client, messages, searchTool } from "../kit.js";

export async function archive(save: (value: unknown) => void) {
  const response = await client.messages.create({
    model: "claude-opus-4-6",
    max_tokens: 1024,
    tools: [searchTool],
    messages,
  });
  // TODO(tool-migrate): not migrated. Select the block by its `type`, and run again.
  save(response.content[0]);
}
