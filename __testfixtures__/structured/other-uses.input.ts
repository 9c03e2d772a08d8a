// fixture: { "structuredOutput": true }
import type Anthropic from "@anthropic-ai/sdk";
import { client, labelTool, messages } from "../kit";

declare function audit(blocks: number): void;
declare const cached: Anthropic.Message | undefined;

export async function callId() {
  const response = await client.messages.create({
    model: "claude-sonnet-4-6",
    max_tokens: 1024,
    tools: [labelTool],
    tool_choice: { type: "tool", name: "set_label" },
    messages,
  });
  const call = response.content.find((b) => b.type === "tool_use");
  return [call?.id, call?.input];
}

export async function prose() {
  const response = await client.messages.create({
    model: "claude-sonnet-4-6",
    max_tokens: 1024,
    tools: [labelTool],
    tool_choice: { type: "tool", name: "set_label" },
    messages,
  });
  return [response.content.find((b) => b.type === "text")?.text, response.content.find((b) => b.type === "tool_use")?.input];
}

export async function counted() {
  const response = await client.messages.create({
    model: "claude-sonnet-4-6",
    max_tokens: 1024,
    tools: [labelTool],
    tool_choice: { type: "tool", name: "set_label" },
    messages,
  });
  audit(response.content.length);
  return response.content.find((b) => b.type === "tool_use")?.input;
}

export async function returned() {
  const response = await client.messages.create({
    model: "claude-sonnet-4-6",
    max_tokens: 1024,
    tools: [labelTool],
    tool_choice: { type: "tool", name: "set_label" },
    messages,
  });
  return { raw: response, data: response.content.find((b) => b.type === "tool_use")?.input };
}

export async function joined() {
  const response = await client.messages.create({
    model: "claude-sonnet-4-6",
    max_tokens: 1024,
    tools: [labelTool],
    tool_choice: { type: "tool", name: "set_label" },
    messages,
  });
  return (cached ?? response).content.find((b) => b.type === "tool_use")?.input;
}

export async function listed() {
  const response = await client.messages.create({
    model: "claude-sonnet-4-6",
    max_tokens: 1024,
    tools: [labelTool],
    tool_choice: { type: "tool", name: "set_label" },
    messages,
  });
  return ["tool_use"].includes(String(response.stop_reason)) && response.content.find((b) => b.type === "tool_use")?.input;
}
