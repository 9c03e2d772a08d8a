import type Anthropic from "@anthropic-ai/sdk";
import { client, labelTool, messages } from "../kit.js";

async function send(request: Anthropic.MessageCreateParamsNonStreaming) {
  const history = [...request.messages];
  while (true) {
    const response = await client.messages.create({
      thinking: { type: "between_tools" },
      ...request,
      messages: history,
    });
    if (response.stop_reason !== "pause_turn") return response;
    history.push({ role: "assistant", content: response.content });
  }
}

export async function run() {
  const response = await send({
    model: "claude-sonnet-5-5",
    max_tokens: 1400,
    system: "Respond by calling the set_label tool.",
    tools: [labelTool],
    tool_choice: { type: "auto" },
    messages,
  });
  const called = response.content.some((block) => block.type === "tool_use");
  if (!called || ["max_tokens", "refusal"].includes(String(response.stop_reason))) {
    const why = JSON.stringify({ ...response, content: undefined });
    throw new Error(`No complete set_label call: ${why}`);
  }
  return response.content.find((block) => block.type === "tool_use")?.input;
}

export function chat() {
  return send({
    model: "claude-sonnet-5-5",
    max_tokens: 1024,
    messages,
  });
}
