import { client, labelTool, messages } from "../kit";

export async function run() {
  let response;
  try {
    response = await client.messages.create({
      model: "claude-sonnet-5-5",
      max_tokens: 1400,
      thinking: { type: "between_tools" },
      output_config: {
        format: {
          type: "json_schema",
          schema: { ...labelTool.input_schema, description: labelTool.description },
        },
      },
      messages,
    });
  } catch (error) {
    throw new Error("Claude is not available", { cause: error });
  }

  if (response.stop_reason === "max_tokens") throw new Error("The message is too long");
  if (response.stop_reason !== "end_turn") {
    throw new Error(`No complete JSON: ${JSON.stringify({ ...response, content: undefined })}`);
  }

  const block = response.content.find((b) => b.type === "text");
  if (!block) throw new Error("No label");
  return JSON.parse(block.text) as { label: string };
}
