import { client, messages, searchTool } from "../kit.js";

export async function archive(save: (value: unknown) => void) {
  const response = await client.messages.create({
    model: "claude-opus-5-5",
    max_tokens: 5000,
    output_config: { effort: "low" },
    tools: [searchTool],
    messages,
  });
  save(response.content.filter((block) => block.type !== "thinking")[0]);
}
