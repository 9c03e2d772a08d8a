import type Anthropic from "@anthropic-ai/sdk";
import { client, labelTool, messages, searchTool } from "../kit";

async function send(request: Omit<Anthropic.MessageCreateParamsNonStreaming, "model">) {
  const response = await client.messages.create({
    model: "claude-opus-5-5",
    output_config: { effort: "low" },
    ...request,
  });
  return response;
}

/** A tool call is asked for, not forced, so a reply can lack it. */
function assertToolCall(response: Anthropic.Message, tool?: string): void {
  const called = response.content.some((block) => block.type === "tool_use");
  if (!called || response.stop_reason === "max_tokens") {
    throw new Error(`No complete ${tool ?? "tool"} call: ${JSON.stringify({ ...response, content: undefined })}`);
  }
}

async function label() {
  const response = await send({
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
  if (response.stop_reason !== "end_turn") {
    throw new Error(`No complete JSON: ${JSON.stringify({ ...response, content: undefined })}`);
  }
  return JSON.parse(response.content.find((b) => b.type === "text")?.text ?? "null") as unknown;
}

async function either() {
  const response = await send({ max_tokens: 5000, system: "Respond by calling one of the provided tools.", tools: [searchTool, labelTool], tool_choice: { type: "auto" }, messages });
  assertToolCall(response);
  return response.content.find((b) => b.type === "tool_use")?.input;
}

export const run = async () => [await label(), await either()];
