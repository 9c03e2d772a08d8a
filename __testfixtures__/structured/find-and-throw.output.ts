import { client, messages } from "../kit";

// What we ask for.
const TICKET_FORMAT = {
  // Keep this short.
  type: "json_schema" as const,
  schema: {
    type: "object",
    description:
      "Saves the ticket. Stations are given by their three-letter code, and seats by their row and letter.",
    properties: {
      seat: { type: "string" }, // such as 12A
      legs: {
        type: "array",
        items: {
          type: "object",
          properties: { from: { type: "string" } },
          required: ["from"],
          additionalProperties: false,
        },
      },
    },
    required: ["seat", "legs"],
    additionalProperties: false,
  },
};

export async function run() {
  const response = await client.messages.create({
    model: "claude-opus-5-5",
    max_tokens: 5000,
    system: "Read the ticket, then call save_ticket.",
    output_config: { format: TICKET_FORMAT, effort: "low" },
    messages,
  });
  if (response.stop_reason === "max_tokens") throw new Error("The ticket is too long");
  if (response.stop_reason !== "end_turn") {
    throw new Error(`No complete JSON: ${JSON.stringify({ ...response, content: undefined })}`);
  }

  const textBlock = response.content.find((b) => b.type === "text");
  if (!textBlock || textBlock.type !== "text") {
    throw new Error(`No ticket in ${JSON.stringify(response.content)}`);
  }
  return JSON.parse(textBlock.text) as { seat: string };
}
