import type Anthropic from "@anthropic-ai/sdk";
import { client, labelTool, messages, searchTool } from "../kit";

async function extract<T>(model: string, tool: Anthropic.Tool): Promise<T> {
  const response = await client.messages.create({
    model,
    max_tokens: 5000,
    ...(model === "claude-sonnet-5-5" && { thinking: { type: "between_tools" } }),
    output_config: {
      format: {
        type: "json_schema",
        schema: { ...tool.input_schema, description: tool.description },
      },
      ...(model === "claude-opus-5-5" && { effort: "low" }),
    },
    messages,
  });
  if (response.stop_reason !== "end_turn") {
    throw new Error(`No complete JSON: ${JSON.stringify({ ...response, content: undefined })}`);
  }
  const block = response.content.find((b) => b.type === "text");
  return JSON.parse((block as Anthropic.TextBlock).text) as T;
}

export const run = async () => [
  await extract<{ label: string }>("claude-sonnet-5-5", labelTool),
  await extract<{ query: string }>("claude-opus-5-5", searchTool),
];
