// fixture: { "structuredOutput": true }
import type Anthropic from "@anthropic-ai/sdk";
import { client, messages } from "../kit";

const TOOL_NAME = "save_ticket";

// What we ask for.
const TICKET_TOOL: Anthropic.Tool = {
  name: TOOL_NAME,
  // Keep this short.
  description:
    "Saves the ticket. Stations are given by their three-letter code, and seats by their row and letter.",
  input_schema: {
    type: "object",
    properties: {
      seat: { type: "string" }, // such as 12A
      legs: {
        type: "array",
        items: { type: "object", properties: { from: { type: "string" } }, required: ["from"] },
      },
    },
    required: ["seat", "legs"],
  },
};

export async function run() {
  const response = await client.messages.create({
    model: "claude-opus-4-6",
    max_tokens: 1024,
    system: "Read the ticket, then call save_ticket.",
    tools: [TICKET_TOOL],
    tool_choice: { type: "tool", name: TOOL_NAME },
    messages,
  });
  if (response.stop_reason === "max_tokens") throw new Error("The ticket is too long");

  const toolUse = response.content.find((b) => b.type === "tool_use" && b.name === TOOL_NAME);
  if (!toolUse || toolUse.type !== "tool_use") {
    throw new Error(`No ticket in ${JSON.stringify(response.content)}`);
  }
  return toolUse.input as { seat: string };
}
