import type Anthropic from "@anthropic-ai/sdk";
import type { ContentBlock, TextBlock } from "@anthropic-ai/sdk/resources/messages";
import { client, labelTool, messages } from "../kit";

function isCall(block: ContentBlock): block is TextBlock {
  return block.type === "text";
}

/** A refused or cut-off reply holds no whole JSON. */
function assertComplete(response: { stop_reason?: string | null }): void {
  if (response.stop_reason !== "end_turn") {
    throw new Error(`No complete JSON: ${JSON.stringify({ ...response, content: undefined })}`);
  }
}

async function named() {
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
  return JSON.parse(response.content.find(isCall)?.text ?? "null") as unknown;
}

async function inline() {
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
  const [call] = response.content.filter((b): b is Anthropic.TextBlock => b.type === "text");
  const data = JSON.parse(call.text) as unknown;
  return data;
}

async function extracted() {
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
  const block = response.content.find((b): b is Extract<ContentBlock, { type: "text" }> => b.type === "text");
  const input = JSON.parse(block!.text);
  if (typeof input !== "object" || !(input && "label" in input)) throw new Error("No label");
  return input.label;
}

async function cast() {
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
  const block = response.content.find((b) => b.type === "text") as { text: string } | undefined;
  if (!block?.text || typeof block.text !== "string") return "none";
  return (JSON.parse(block.text) as { label: string }).label.toUpperCase();
}

export const run = async () => [await named(), await inline(), await extracted(), await cast()];
