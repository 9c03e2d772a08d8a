import type Anthropic from "@anthropic-ai/sdk";
import { client, messages } from "../kit.js";

const address = { type: "object", properties: { city: { type: "string" } }, required: ["city"] };

const addressTool: Anthropic.Tool = {
  name: "set_address",
  description: "Records where a parcel should go. Call it once for every message that gives an address.",
  input_schema: { type: "object", properties: { address }, required: ["address"] },
};

const notesTool: Anthropic.Tool = {
  name: "set_notes",
  description: "Records free-form notes on a parcel. Call it once for every message that gives any.",
  input_schema: {
    type: "object",
    properties: { notes: { ...address, properties: {}, required: [] } },
    required: ["notes"],
  },
};

export async function run() {
  const response = await client.messages.create({
    model: "claude-sonnet-5-5",
    max_tokens: 1400,
    system: "Respond by calling one of the provided tools.",
    thinking: { type: "between_tools" },
    tools: [addressTool, notesTool],
    tool_choice: { type: "auto" },
    messages,
  });
  if (response.stop_reason === "max_tokens" || !response.content.some((block) => block.type === "tool_use")) {
    throw new Error(`No complete tool call: ${JSON.stringify({ ...response, content: undefined })}`);
  }
  return response.content.find((block) => block.type === "tool_use")?.input;
}
