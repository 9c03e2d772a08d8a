import { client, labelTool, messages } from "../kit";

/** A refused or cut-off reply holds no whole JSON. */
function assertComplete(response: { stop_reason?: string | null }): void {
  if (response.stop_reason !== "end_turn") {
    throw new Error(`No complete JSON: ${JSON.stringify({ ...response, content: undefined })}`);
  }
}

async function returns() {
  const response = await client.messages.create({
    model: "claude-opus-5-5",
    max_tokens: 5000,
    output_config: {
      format: {
        type: "json_schema",
        schema: { ...labelTool.input_schema, description: labelTool.description },
      },
      effort: "low",
    },
    messages,
  });
  assertComplete(response);
  for (const block of response.content) {
    if (block.type === "text") return JSON.parse(block.text) as { label: string };
  }
  throw new Error("No label");
}

async function skips() {
  const response = await client.messages.create({
    model: "claude-sonnet-5-5",
    max_tokens: 1400,
    thinking: { type: "between_tools" },
    output_config: {
      format: {
        type: "json_schema",
        schema: { ...labelTool.input_schema, description: labelTool.description },
      },
    },
    messages,
  });
  assertComplete(response);
  const labels: unknown[] = [];
  for (const block of response.content) {
    if (block.type !== "text") continue;
    labels.push(JSON.parse(block.text));
  }
  return labels;
}

async function maps() {
  const response = await client.messages.create({
    model: "claude-sonnet-5-5",
    max_tokens: 1400,
    thinking: { type: "between_tools" },
    output_config: {
      format: {
        type: "json_schema",
        schema: { ...labelTool.input_schema, description: labelTool.description },
      },
    },
    messages,
  });
  if (response.stop_reason !== "end_turn") throw new Error("No labels");
  return response.content.filter((b) => b.type === "text").map((b) => JSON.parse(b.text) as unknown);
}

export const run = async () => [await returns(), await skips(), await maps()];
