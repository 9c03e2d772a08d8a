/** What the stand-in API rejects with a 400. The messages are the documented ones, where there are any. */
import { findModel, type Model } from "../../src/claude/models.js";

export interface Schema {
  type?: string | string[];
  properties?: Record<string, Schema>;
  items?: Schema;
  anyOf?: Schema[];
  allOf?: Schema[];
  $defs?: Record<string, Schema>;
  enum?: unknown[];
  [keyword: string]: unknown;
}

export interface Tool {
  name: string;
  type?: string;
  strict?: boolean;
  input_schema?: Schema;
}

export interface Body {
  model: string;
  messages: { role: string; content: string | { type: string }[] }[];
  system?: unknown;
  max_tokens?: number;
  stream?: boolean;
  tools?: Tool[];
  tool_choice?: { type: string; name?: string };
  thinking?: { type: string };
  output_config?: { effort?: string; format?: { schema: Schema } };
  [field: string]: unknown;
}

const SAMPLING = ["temperature", "top_p", "top_k"];
const NOT_COUNTED = [...SAMPLING, "max_tokens", "stream", "metadata", "stop_sequences", "fallbacks", "service_tier"];
const NOT_STRICT =
  /^(minimum|maximum|exclusiveM..imum|multipleOf|m..Length|maxItems|uniqueItems|oneOf|not|if|contains|patternProperties)$/;

export function isForced(body: Body): boolean {
  return body.tool_choice?.type === "tool" || body.tool_choice?.type === "any";
}

function strictError(schema: Schema): string | undefined {
  if (schema.type === "object" && schema.additionalProperties !== false) {
    return "For 'object' type, 'additionalProperties' must be explicitly set to false";
  }
  const keyword = Object.keys(schema).find((key) => NOT_STRICT.test(key));
  if (keyword) return `For '${String(schema.type)}' type, property '${keyword}' is not supported`;
  const { properties, $defs, anyOf = [], allOf = [], items } = schema;
  const children = [...Object.values({ ...properties, ...$defs }), ...anyOf, ...allOf, ...(items ? [items] : [])];
  return children.map(strictError).find(Boolean);
}

function toolsError(body: Body, model: Model): string | undefined {
  const { tools = [], tool_choice: choice } = body;
  if (!Array.isArray(tools)) return "tools: Input should be a valid list";
  for (const [index, tool] of tools.entries()) {
    if (tool.input_schema && tool.input_schema.type !== "object") {
      return `tools.${index}.custom.input_schema.type: Input should be 'object'`;
    }
    const error = tool.strict && strictError(tool.input_schema ?? {});
    if (error) return `tools.${index}.custom: ${error}`;
  }
  const formatError = body.output_config?.format && strictError(body.output_config.format.schema);
  if (formatError) return `output_config.format.schema: ${formatError}`;
  if (!isForced(body)) return undefined;
  if (!model.forcing) return 'tool_choice: type "tool" and "any" are not supported for this model.';
  if (body.thinking?.type === "enabled") return "Thinking may not be enabled when tool_choice forces tool use.";
  const offered = tools.some((tool) => choice?.type === "any" || tool.name === choice?.name);
  return offered ? undefined : `Tool '${choice?.name}' not found in provided tools`;
}

function thinkingError({ thinking, output_config: output }: Body, model: Model): string | undefined {
  if (output?.effort && !model.effort) return "This model does not support the effort parameter.";
  if (!thinking) return undefined;
  if (!model.thinking.some((type) => type === thinking.type)) {
    return `"thinking.type.${thinking.type}" is not supported for this model.`;
  }
  const off = thinking.type === "disabled" || thinking.type === "between_tools";
  return off && model.offCapsEffort && /^(xhigh|max)$/.test(output?.effort ?? "")
    ? `output_config.effort '${output?.effort}' is not supported when thinking is disabled on this model.`
    : undefined;
}

function fieldsError(body: Body, model: Model, version: string, counting: boolean): string | undefined {
  const extra = counting && NOT_COUNTED.find((field) => field in body);
  if (extra) return `${extra}: Extra inputs are not permitted`;
  if (!counting && body.max_tokens === undefined) return "max_tokens: Field required";
  if (counting && (body.mcp_servers || body.tools?.some((tool) => /^(web|code|mcp|tool)_/.test(tool.type ?? "")))) {
    return "Server tools are not supported in the count_tokens endpoint.";
  }
  const takesNone = version >= "2026-10-21";
  const isDefault = (field: string): boolean => field === "temperature" && body[field] === 1 && !takesNone;
  const sampling = SAMPLING.find((field) => field in body && !isDefault(field));
  if (sampling && (!model.sampling || takesNone)) return `${sampling} is not supported for this model.`;
  return body.messages.at(-1)?.role === "assistant" && !model.prefill
    ? "This model does not support assistant message prefill. The conversation must end with a user message."
    : undefined;
}

export interface Rejection {
  status: number;
  type: string;
  message: string;
}

export function rejection(body: Body, version: string, counting: boolean): Rejection | undefined {
  const model = findModel(body.model);
  if (!model || model.retired) return { status: 404, type: "not_found_error", message: `model: ${body.model}` };
  const message = toolsError(body, model) ?? thinkingError(body, model) ?? fieldsError(body, model, version, counting);
  return message === undefined ? undefined : { status: 400, type: "invalid_request_error", message };
}
