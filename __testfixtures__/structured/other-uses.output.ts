import type Anthropic from "@anthropic-ai/sdk";
import { client, labelTool, messages } from "../kit";

declare function audit(blocks: number): void;
declare const cached: Anthropic.Message | undefined;

/** A tool call is asked for, not forced, so a reply can lack it. */
function assertToolCall(response: Anthropic.Message, tool: string): void {
  const called = response.content.some((block) => block.type === "tool_use");
  if (!called || response.stop_reason === "max_tokens") {
    throw new Error(`No complete ${tool} call: ${JSON.stringify({ ...response, content: undefined })}`);
  }
}

export async function callId() {
  const response = await client.messages.create({
    model: "claude-sonnet-5-5",
    max_tokens: 1400,
    system: "Respond by calling the set_label tool.",
    thinking: { type: "between_tools" },
    tools: [labelTool],
    tool_choice: { type: "auto" },
    messages,
  });
  assertToolCall(response, "set_label");
  const call = response.content.find((b) => b.type === "tool_use");
  return [call?.id, call?.input];
}

export async function prose() {
  const response = await client.messages.create({
    model: "claude-sonnet-5-5",
    max_tokens: 1400,
    system: "Respond by calling the set_label tool.",
    thinking: { type: "between_tools" },
    tools: [labelTool],
    tool_choice: { type: "auto" },
    messages,
  });
  assertToolCall(response, "set_label");
  return [response.content.find((b) => b.type === "text")?.text, response.content.find((b) => b.type === "tool_use")?.input];
}

export async function counted() {
  const response = await client.messages.create({
    model: "claude-sonnet-5-5",
    max_tokens: 1400,
    system: "Respond by calling the set_label tool.",
    thinking: { type: "between_tools" },
    tools: [labelTool],
    tool_choice: { type: "auto" },
    messages,
  });
  assertToolCall(response, "set_label");
  audit(response.content.filter((block): boolean => block.type === "tool_use").length);
  return response.content.find((b) => b.type === "tool_use")?.input;
}

export async function returned() {
  const response = await client.messages.create({
    model: "claude-sonnet-5-5",
    max_tokens: 1400,
    system: "Respond by calling the set_label tool.",
    thinking: { type: "between_tools" },
    tools: [labelTool],
    tool_choice: { type: "auto" },
    messages,
  });
  assertToolCall(response, "set_label");
  return { raw: response, data: response.content.find((b) => b.type === "tool_use")?.input };
}

export async function joined() {
  const response = await client.messages.create({
    model: "claude-sonnet-5-5",
    max_tokens: 1400,
    system: "Respond by calling the set_label tool.",
    thinking: { type: "between_tools" },
    tools: [labelTool],
    tool_choice: { type: "auto" },
    messages,
  });
  assertToolCall(response, "set_label");
  return (cached ?? response).content.find((b) => b.type === "tool_use")?.input;
}

export async function listed() {
  const response = await client.messages.create({
    model: "claude-sonnet-5-5",
    max_tokens: 1400,
    system: "Respond by calling the set_label tool.",
    thinking: { type: "between_tools" },
    tools: [labelTool],
    tool_choice: { type: "auto" },
    messages,
  });
  assertToolCall(response, "set_label");
  return ["tool_use"].includes(String(response.stop_reason)) && response.content.find((b) => b.type === "tool_use")?.input;
}
