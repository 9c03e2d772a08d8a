import { client, labelTool, messages } from "../kit";

/** A refused or cut-off reply holds no whole JSON. */
function assertComplete(response: { stop_reason?: string | null }): void {
  if (response.stop_reason !== "end_turn") {
    const why = JSON.stringify({ ...response, content: undefined });
    throw new Error(`No complete JSON: ${why}`);
  }
}

async function lowered() {
  const response = await client.messages.create({
    model: "claude-opus-5-5",
    max_tokens: 5000,
    output_config: {
      format: {
        type: "json_schema",
        schema: {
          ...labelTool.input_schema,
          description: labelTool.description,
        },
      },
      effort: "low",
    },
    messages,
  });
  assertComplete(response);
  return JSON.parse(response.content.find((b) => b.type === "text")?.text ?? "null") as unknown;
}

const EFFORT = "medium";

async function kept() {
  const response = await client.messages.create({
    model: "claude-sonnet-5-5",
    max_tokens: 1400,
    thinking: { type: "between_tools" },
    output_config: {
      format: {
        type: "json_schema",
        schema: {
          ...labelTool.input_schema,
          description: labelTool.description,
        },
      },
      effort: EFFORT,
    },
    messages,
  });
  assertComplete(response);
  return JSON.parse(response.content.find((b) => b.type === "text")?.text ?? "null") as unknown;
}

export const run = async () => [await lowered(), await kept()];
