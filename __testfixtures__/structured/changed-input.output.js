import { client, messages } from "../kit";

const format = {
  type: "json_schema",
  schema: {
    type: "object",
    properties: { label: { type: "string" } },
    required: ["label"],
    additionalProperties: false,
  },
};

export async function run() {
  const stream = client.messages.stream({ model: "claude-sonnet-5-5", max_tokens: 700, thinking: { type: "between_tools" }, output_config: { format }, messages });
  const message = await stream.finalMessage();
  if (message.stop_reason !== "end_turn") {
    throw new Error(`No complete JSON: ${JSON.stringify({ ...message, content: undefined })}`);
  }
  const block = message.content.find((b) => b.type === "text");
  const input = JSON.parse(block.text);
  input.label = input.label.toUpperCase();
  return input;
}
