import type Anthropic from "@anthropic-ai/sdk";
import { client, MODEL } from "./claude.js";
import { costOf } from "./cost.js";
import { recordInvoice, type Invoice } from "./tools.js";

export async function extractInvoice(email: string): Promise<Invoice & { readBy: string; cost: number }> {
  const response = await client.messages.create({
    model: MODEL,
    max_tokens: 1024,
    thinking: { type: "disabled" },
    system: "You keep the books of a small design studio.",
    tools: [recordInvoice],
    tool_choice: { type: "tool", name: "record_invoice" },
    messages: [{ role: "user", content: email }],
  });
  const call = response.content[0] as Anthropic.ToolUseBlock;
  return { ...(call.input as Invoice), readBy: "claude-sonnet-4-6", cost: costOf(response.usage) };
}
