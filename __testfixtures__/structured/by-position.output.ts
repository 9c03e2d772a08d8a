import type Anthropic from "@anthropic-ai/sdk";
import { client, labelTool, messages } from "../kit";

/** A refused or cut-off reply holds no whole JSON. */
function assertComplete(response: { stop_reason?: string | null }): void {
  if (response.stop_reason !== "end_turn") {
    throw new Error(`No complete JSON: ${JSON.stringify({ ...response, content: undefined })}`);
  }
}

async function cast() {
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
  return JSON.parse((response.content.find((block) => block.type === "text") as Anthropic.TextBlock).text) as unknown;
}

async function tested() {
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
  const block = response.content.find((b) => b.type === "text") ?? response.content[0];
  if (block.type !== "text") throw new Error(`Unexpected ${block.type}`);
  return JSON.parse(block.text) as unknown;
}

async function repeated() {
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
  const textBlock = response.content.find((block) => block.type === "text") ?? response.content[0];
  return textBlock.type === "text" ? JSON.parse(textBlock.text) : null;
}

export const run = async () => [await cast(), await tested(), await repeated()];
