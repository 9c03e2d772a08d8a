import type Anthropic from "@anthropic-ai/sdk";
import { client, messages } from "../kit.js";

const description = "Records the details of a late parcel. Call it once for every message that reports one.";
const text = { type: "string", description: "As the customer wrote it" };

const tools: Anthropic.Tool[] = [
  {
    name: "bounded",
    description,
    input_schema: { type: "object", properties: { days: { type: "integer", minimum: 1 } } },
  },
  {
    name: "free_form",
    description,
    input_schema: { type: "object", properties: { extra: { type: "object" } } },
  },
  {
    name: "early_optional",
    description,
    input_schema: { type: "object", properties: { note: text, id: text }, required: ["id"] },
  },
  {
    name: "opted_out",
    description,
    strict: false,
    input_schema: { type: "object", properties: { id: text } },
  },
];

export async function run() {
  const response = await client.messages.create({
    model: "claude-sonnet-5-5",
    max_tokens: 1400,
    system: "Respond by calling one of the provided tools.",
    thinking: { type: "between_tools" },
    tools,
    tool_choice: { type: "auto" },
    messages,
  });
  if (response.stop_reason === "max_tokens" || !response.content.some((block) => block.type === "tool_use")) {
    throw new Error(`No complete tool call: ${JSON.stringify({ ...response, content: undefined })}`);
  }
  return response.content.find((block) => block.type === "tool_use")?.input;
}
