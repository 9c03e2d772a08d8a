/** Which models a framework's model object, or a gateway's model string, stands for. */
import { argumentValues } from "../../dialects/sink.js";
import { evaluate, textsOf } from "../../flow/evaluate.js";
import { membersOf } from "../../flow/objects.js";
import { isNullish, type Value } from "../../flow/values.js";
import { asMethodCall, dottedName, isCall, type CallNode } from "../../syntax/nodes.js";

export interface ModelUse {
  vendor: "claude" | "other" | "unknown";
  id?: string;
  /** The packages and functions that made it, such as `@ai-sdk/anthropic anthropic`. */
  via: string;
}

export const NAMES_CLAUDE = /claude|anthropic/i;
const OTHER_ID =
  /gpt|^o\d|gemini|gemma|grok|llama|[im]stral|mixtral|deepseek|qwen|nova|titan|command|kimi|glm|sonar|^(?!arn:)[a-z-]+[/:]/i;
/** Hosts of several vendors' models. An OpenAI client is one too once it has a base URL. */
const HOST = /bedrock|vertex|gateway|openrouter|compatible|portkey|litellm/i;
const OTHER_VENDOR = /openai|azure|google|gemini|mistral|groq|grok|xai|cohere|deepseek|ollama|together|perplexity/i;
const ID_KEYS = ["model", "modelName", "modelId"];
const MAX_NESTING = 6;
const UNKNOWN: ModelUse = { vendor: "unknown", via: "" };

export function modelUses(values: readonly Value[], nesting = 0): ModelUse[] {
  const given = values.filter((value) => !isNullish(value));
  return given.length === 0 || nesting > MAX_NESTING ? [UNKNOWN] : given.flatMap((value) => usesOf(value, nesting));
}

function usesOf(value: Value, nesting: number): ModelUse[] {
  if (value.kind === "literal" || value.kind === "text") return textsOf(value).map(useOfId);
  if (value.kind === "object")
    return modelUses(
      ID_KEYS.flatMap((key) => membersOf([value], key)),
      nesting + 1,
    );
  if (isCall(value.node)) return madeBy(value.node, value, nesting);
  const shapes = value.kind === "unknown" ? (value.type?.shapes ?? []) : [];
  const via = shapes.flatMap((shape) => (shape.kind === "external" ? `${shape.module} ${shape.name}` : [])).join(" ");
  return [{ ...UNKNOWN, vendor: vendorOf(via), via }];
}

function useOfId(id: string): ModelUse {
  if (NAMES_CLAUDE.test(id)) return { ...UNKNOWN, vendor: "claude", id: id.includes("\0") ? undefined : id };
  return OTHER_ID.test(id) ? { ...UNKNOWN, vendor: "other" } : UNKNOWN;
}

function vendorOf(via: string): ModelUse["vendor"] {
  if (NAMES_CLAUDE.test(via)) return "claude";
  return OTHER_VENDOR.test(via) && !HOST.test(via) ? "other" : "unknown";
}

/** `anthropic(id)`, `new ChatAnthropic({ model })`, `wrapLanguageModel({ model })` or `model.withRetry()`. */
function madeBy(call: CallNode, value: Value, nesting: number): ModelUse[] {
  const method = asMethodCall(call);
  if (method && /^(with[A-Z]|bind)/.test(method.name)) {
    return modelUses(evaluate(method.receiver, value.frame), nesting + 1);
  }
  const own = value.kind === "external" ? `${value.module} ${value.path.join(" ")}` : dottedName(call.expression);
  const settings = argumentValues(call, 0, value.frame);
  const isRedirected =
    /baseURL/.test(call.getText()) || (value.kind === "external" && value.path.includes("createOpenAI"));
  return modelUses(settings, nesting + 1).map((inner) => ({
    vendor: inner.vendor === "unknown" && !(isRedirected && !NAMES_CLAUDE.test(own)) ? vendorOf(own) : inner.vendor,
    id: inner.id,
    via: `${own} ${inner.via}`,
  }));
}
