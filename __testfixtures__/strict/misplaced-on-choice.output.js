import { client, messages } from "../kit.js";

const tool = {
  name: "record_delay",
  description: "Records the details of a late parcel. Call it once for every message that reports one.",
  strict: true,
  input_schema: {
    type: "object",
    properties: { days: { type: "integer", description: "How late it is" } },
    required: ["days"],
    additionalProperties: false,
  },
};

export async function run() {
  const response = await client.messages.create({
    model: "claude-sonnet-5-5",
    max_tokens: 1400,
    system: "Respond by calling the record_delay tool.",
    thinking: { type: "between_tools" },
    tools: [tool],
    tool_choice: { type: "auto" },
    messages,
  });
  if (response.stop_reason === "max_tokens" || !response.content.some((block) => block.type === "tool_use")) {
    throw new Error(`No complete record_delay call: ${JSON.stringify({ ...response, content: undefined })}`);
  }
  return response.content.find((block) => block.type === "tool_use")?.input;
}
