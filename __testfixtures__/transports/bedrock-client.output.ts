import { AnthropicBedrock } from "@anthropic-ai/bedrock-sdk";
import { messages } from "../kit.js";

const client = new AnthropicBedrock();

export async function record() {
  const response = await client.messages.create({
    model: "us.anthropic.claude-opus-5-5",
    max_tokens: 5000,
    system: "Respond by calling the record_delay tool.",
    output_config: { effort: "low" },
    tools: [
      {
        name: "record_delay",
        description: "Records the details of a late parcel. Call it once for every message that reports one.",
        input_schema: {
          type: "object",
          properties: { days: { type: "integer", description: "How late it is" } },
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
