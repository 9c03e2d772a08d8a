import type Anthropic from "@anthropic-ai/sdk";
import { client, labelTool, messages } from "../kit";

/** A refused or cut-off reply holds no whole JSON. */
function assertComplete(response: { stop_reason?: string | null }): void {
  if (response.stop_reason !== "end_turn") {
    throw new Error(`No complete JSON: ${JSON.stringify({ ...response, content: undefined })}`);
  }
}

async function content() {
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
  const { content, usage } = response;
  const [block] = content.filter((b) => b.type === "text");
  return [block.type === "text" ? JSON.parse(block.text) : null, usage.output_tokens > 0];
}

async function input() {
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
  const input = JSON.parse((response.content.find((b) => b.type === "text") as Anthropic.TextBlock).text) as unknown;
  return input;
}

export const run = async () => [await content(), await input()];
