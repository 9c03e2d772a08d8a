import type Anthropic from "@anthropic-ai/sdk";
import { client, messages } from "../kit";

async function extract(name: string, input_schema: Anthropic.Tool.InputSchema) {
  const response = await client.messages.create({
    model: "claude-sonnet-5-5",
    max_tokens: 1400,
    system: `Respond by calling the ${name} tool.`,
    thinking: { type: "between_tools" },
    tools: [{ name, description: "Saves what the message says. Call it once, with all of the fields.", input_schema }],
    tool_choice: { type: "auto" },
    messages,
  });
  if (response.stop_reason === "max_tokens" || !response.content.some((block) => block.type === "tool_use")) {
    throw new Error(`No complete ${name} call: ${JSON.stringify({ ...response, content: undefined })}`);
  }
  return response.content.find((b) => b.type === "tool_use")?.input;
}

export const run = async () => [
  await extract("save_city", { type: "object", properties: { city: { type: "string" } }, required: ["city"] }),
  await extract("save_age", { type: "object", properties: { age: { type: "number", minimum: 0 } }, required: ["age"] }),
];
