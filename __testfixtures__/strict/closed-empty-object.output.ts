import { client, messages } from "../kit.js";

export async function run() {
  const response = await client.messages.create({
    model: "claude-sonnet-5-5",
    max_tokens: 1400,
    system: "Respond by calling the record_delay tool.",
    thinking: { type: "between_tools" },
    tools: [
      {
        name: "record_delay",
        description: "Records the details of a late parcel. Call it once for every message that reports one.",
        input_schema: {
          type: "object",
          properties: { days: { type: "object", additionalProperties: false } },
          required: ["days"],
        },
      },
    ],
    tool_choice: { type: "auto" },
    messages,
  });
  if (response.stop_reason === "max_tokens" || !response.content.some((block) => block.type === "tool_use")) {
    throw new Error(`No complete record_delay call: ${JSON.stringify({ ...response, content: undefined })}`);
  }
  return response.content.find((block) => block.type === "tool_use")?.input;
}
