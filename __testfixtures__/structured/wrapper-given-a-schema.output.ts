import type Anthropic from "@anthropic-ai/sdk";
import { client, messages } from "../kit";

async function extract(name: string, input_schema: Anthropic.Tool.InputSchema) {
  const response = await client.messages.create({
    model: "claude-sonnet-5-5",
    max_tokens: 1400,
    thinking: { type: "between_tools" },
    output_config: {
      format: {
        type: "json_schema",
        schema: {
          title: name,
          ...input_schema,
          description: "Saves what the message says. Call it once, with all of the fields.",
        },
      },
    },
    messages,
  });
  if (response.stop_reason !== "end_turn") {
    throw new Error(`No complete JSON: ${JSON.stringify({ ...response, content: undefined })}`);
  }
  return JSON.parse(response.content.find((b) => b.type === "text")?.text ?? "null") as unknown;
}

export const run = async () => [
  await extract("save_city", {
    type: "object",
    properties: { city: { type: "string" } },
    required: ["city"],
    additionalProperties: false,
  }),
  await extract("save_age", {
    type: "object",
    properties: { age: { type: "number" } },
    required: ["age"],
    additionalProperties: false,
  }),
];
