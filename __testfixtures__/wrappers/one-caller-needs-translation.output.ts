import type Anthropic from "@anthropic-ai/sdk";
import { client, labelTool, searchTool } from "../kit.js";

interface Question {
  system: string;
  messages: Anthropic.MessageParam[];
  tool?: Anthropic.Tool;
}

const cached = (text: string) => [{ type: "text", text, cache_control: { type: "ephemeral" } }];

async function ask(question: Question) {
  let choice: { type: "auto" } | { type: "tool"; name: string } | undefined;
  if (question.tool) {
    const { name } = question.tool;
    choice = { type: "tool", name };
  }
  const response = await client.messages.create({
    model: "claude-sonnet-5-5",
    max_tokens: 1400,
    thinking: { type: "between_tools" },
    system: [...cached(question.system), ...(choice?.type === "tool" ? [{ type: "text" as const, text: `Respond by calling the ${choice.name} tool.` }] : [])] as unknown as Anthropic.MessageCreateParams["system"],
    messages: question.messages,
    ...(question.tool ? { tools: [question.tool] } : {}),
    ...(choice ? { tool_choice: choice?.type === "tool" ? { type: "auto" } : choice as Anthropic.ToolChoice } : {}),
  });
  if (!question.tool) return response.stop_reason;
  const call = response.content.find((block) => block.type === "tool_use");
  if (!call) throw new Error("No call");
  return call.input;
}

export async function run() {
  const stored: Pick<Question, "system" | "messages"> = JSON.parse('{ "system": "Sort it.", "messages": [{ "role": "user", "content": "Late." }] }');
  return [
    await ask({ system: "You sort mail.", messages: [{ role: "user", content: "Late." }], tool: labelTool }),
    await ask({ ...stored, tool: searchTool }),
    await ask({ system: "You chat.", messages: [{ role: "user", content: "Hello." }] }),
  ];
}
