/** What the stand-in API answers, whole or as stream events. */
import { findModel } from "../../src/claude/models.js";
import { type Body, isForced, type Schema, type Tool } from "./api-rules.js";

export type Behaviour = "answer" | "skip" | "refuse" | "cut-off" | "fallback";

export const FALLBACK_MODEL = "claude-opus-4-8";

const NO_THOUGHTS = { type: "thinking_delta", thinking: "" };

export interface Block {
  type: string;
  [field: string]: unknown;
}

export interface Message {
  id: string;
  type: "message";
  role: "assistant";
  model: string;
  content: Block[];
  stop_reason: string | null;
  stop_sequence: null;
  stop_details: object | null;
  usage: { input_tokens: number; output_tokens: number };
}

/** The same valid value for the same schema, so that a program's output can be compared across a migration. */
function sample(schema: Schema = {}): unknown {
  if (schema.enum) return schema.enum[0];
  if ("const" in schema) return schema.const;
  if (schema.anyOf) return sample(schema.anyOf[0]);
  switch ([schema.type].flat()[0]) {
    case "object":
      return Object.fromEntries(Object.entries(schema.properties ?? {}).map(([key, value]) => [key, sample(value)]));
    case "array":
      return [sample(schema.items)];
    case "number":
    case "integer":
      return 1;
    case "boolean":
      return true;
    default:
      return schema.format === "date" ? "2027-01-15" : "sample";
  }
}

/** Unforced, the stand-in is as unhelpful as a model may be: it calls a tool only when the prompt asks for one. */
function chosenTool(body: Body): Tool | undefined {
  const { tools = [], tool_choice: choice } = body;
  if (isForced(body)) return tools.find((tool) => tool.name === choice?.name) ?? tools[0];
  const last = body.messages.at(-1)?.content;
  if (choice?.type === "none" || (Array.isArray(last) && last.at(-1)?.type === "tool_result")) return undefined;
  const prompt = JSON.stringify([body.system, body.messages]);
  return tools.find((tool) => prompt.includes(tool.name)) ?? (/\btools?\b/.test(prompt) ? tools[0] : undefined);
}

/** JSON, where a schema is given as the output format or quoted in the system prompt, as frameworks do. */
function textOf(body: Body): string {
  const { format = body.output_format } = (body.output_config ?? {}) as { format?: unknown };
  const system = Array.isArray(body.system) ? body.system.map(({ text }) => text).join("\n") : "";
  const quoted = /\{.*"type":"object".*\}/.exec(system)?.[0];
  const schema = (format as { schema?: Schema } | undefined)?.schema ?? (quoted && (JSON.parse(quoted) as Schema));
  return schema ? JSON.stringify(sample(schema)) : "Here is what I found.";
}

function thinks(body: Body): boolean {
  if (isForced(body)) return false;
  const type = body.thinking?.type;
  return type ? type === "adaptive" || type === "enabled" : findModel(body.model)?.thinksByDefault === true;
}

export function inputTokens(body: Body): number {
  return Math.ceil(JSON.stringify([body.system, body.messages, body.tools]).length / 4);
}

export function reply(body: Body, behaviour: Behaviour): Message {
  const tool = behaviour === "answer" || behaviour === "fallback" ? chosenTool(body) : undefined;
  const content: Block[] = [];
  if (behaviour === "fallback") {
    content.push({ type: "fallback", from: { model: body.model }, to: { model: FALLBACK_MODEL } });
  }
  if (behaviour !== "refuse") {
    if (thinks(body)) content.push({ type: "thinking", thinking: "", signature: "c2lnbmF0dXJl" });
    if (!tool || !isForced(body)) content.push({ type: "text", text: textOf(body) });
    if (tool) content.push({ type: "tool_use", id: "toolu_01", name: tool.name, input: sample(tool.input_schema) });
  }
  const stops: Partial<Record<Behaviour, string>> = { refuse: "refusal", "cut-off": "max_tokens" };
  return {
    id: "msg_01",
    type: "message",
    role: "assistant",
    model: behaviour === "fallback" ? FALLBACK_MODEL : body.model,
    content,
    stop_reason: stops[behaviour] ?? (tool ? "tool_use" : "end_turn"),
    stop_sequence: null,
    stop_details: behaviour === "refuse" ? { type: "refusal", category: "cyber", explanation: null } : null,
    usage: { input_tokens: inputTokens(body), output_tokens: Math.ceil(JSON.stringify(content).length / 4) },
  };
}

/** A block as it opens, and the delta that fills it. */
function opened(block: Block): [Block, Block?] {
  switch (block.type) {
    case "text":
      return [
        { ...block, text: "" },
        { type: "text_delta", text: block.text },
      ];
    case "thinking":
      return [
        { ...block, signature: "" },
        { type: "signature_delta", signature: block.signature },
      ];
    case "tool_use":
      return [
        { ...block, input: {} },
        { type: "input_json_delta", partial_json: JSON.stringify(block.input) },
      ];
    default:
      return [block];
  }
}

/** A stream opens under the model that was asked for; only a `fallback` block tells of another. */
export function events(message: Message, asked: string): Block[] {
  const { content, stop_reason, stop_sequence, stop_details, usage } = message;
  const empty = { content: [], stop_reason: null, stop_details: null, usage: { ...usage, output_tokens: 1 } };
  return [
    { type: "message_start", message: { ...message, ...empty, model: asked } },
    { type: "ping" },
    ...content.flatMap((block, index) => {
      const [start, delta] = opened(block);
      return [
        { type: "content_block_start", index, content_block: start },
        ...(block.type === "thinking" ? [{ type: "content_block_delta", index, delta: NO_THOUGHTS }] : []),
        ...(delta ? [{ type: "content_block_delta", index, delta }] : []),
        { type: "content_block_stop", index },
      ];
    }),
    {
      type: "message_delta",
      delta: { stop_reason, stop_sequence, stop_details },
      usage: { output_tokens: usage.output_tokens },
    },
    { type: "message_stop" },
  ];
}

export function serverSentEvent(event: Block): string {
  return `event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`;
}
