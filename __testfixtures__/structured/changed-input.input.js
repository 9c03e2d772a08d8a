// fixture: { "structuredOutput": true }
import { client, messages } from "../kit";

const tools = [
  {
    name: "set_label",
    input_schema: {
      type: "object",
      properties: { label: { type: "string" } },
      required: ["label"],
    },
  },
];

export async function run() {
  const stream = client.messages.stream({ model: "claude-sonnet-4-6", max_tokens: 500, tools, tool_choice: { type: "any" }, messages });
  const message = await stream.finalMessage();
  const block = message.content.find((b) => b.name === "set_label");
  block.input.label = block.input.label.toUpperCase();
  return block.input;
}
