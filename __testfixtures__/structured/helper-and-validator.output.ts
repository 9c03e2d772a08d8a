import type Anthropic from "@anthropic-ai/sdk";
import { client, labelTool, messages, searchTool } from "../kit";

const Label = { parse: (value: unknown) => ({ label: String((value as { label: string }).label) }) };

function inputOf(response: Anthropic.Message): unknown {
  const textBlock = response.content.find((block): block is Anthropic.TextBlock => block.type === "text");
  if (!textBlock) throw new Error("Claude gave no answer");
  return JSON.parse(textBlock.text);
}

/** A refused or cut-off reply holds no whole JSON. */
function assertComplete(response: { stop_reason?: string | null }): void {
  if (response.stop_reason !== "end_turn") {
    throw new Error(`No complete JSON: ${JSON.stringify({ ...response, content: undefined })}`);
  }
}

async function label() {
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
  return Label.parse(inputOf(response));
}

async function query() {
  const response = await client.messages.create({
    model: "claude-sonnet-5-5",
    max_tokens: 1400,
    thinking: { type: "between_tools" },
    output_config: {
      format: {
        type: "json_schema",
        schema: { ...searchTool.input_schema, description: searchTool.description },
      },
    },
    messages,
  });
  assertComplete(response);
  return inputOf(response);
}

export const run = async () => [await label(), await query()];
