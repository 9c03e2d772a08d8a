/** Which provider a value from a package is. */
import type { Provider } from "../../claude/versions/ai-sdk.js";
import type { Value } from "../../flow/values.js";

/** A provider makes a model when it is called, or through one of these. */
export const MODEL_METHODS = ["languageModel", "chat", "messages", "chatModel", "completion", "responses"];

const BY_PACKAGE: Readonly<Record<string, Provider>> = {
  "@ai-sdk/anthropic": "anthropic",
  "@ai-sdk/amazon-bedrock": "bedrock",
  "@ai-sdk/gateway": "gateway",
  "@ai-sdk/openai": "remote",
  "@ai-sdk/openai-compatible": "remote",
  "@openrouter/ai-sdk-provider": "remote",
};

/** `composite` hands out other providers' models. */
export function providerOf(value: Value): Provider | "composite" | "foreign" {
  const declared = value.kind === "unknown" ? value.type?.shapes.find((shape) => shape.kind === "external") : undefined;
  if (declared) return BY_PACKAGE[declared.module] ?? "unknown";
  if (value.kind !== "external") return "unknown";
  const { module, path } = value;
  const [name = ""] = path;
  if (module === "ai") {
    if (/(?:ProviderRegistry|customProvider|wrapProvider)$/.test(name)) return "composite";
    return /gateway/i.test(name) ? "gateway" : "unknown";
  }
  if (module === "@ai-sdk/google-vertex") return name.includes("Anthropic") ? "vertex" : "foreign";
  if (module === "@ai-sdk/amazon-bedrock" && name.includes("Anthropic")) return "bedrock-invoke";
  return BY_PACKAGE[module] ?? (module.startsWith("@ai-sdk/") ? "remote" : "unknown");
}

export function servesOnlyClaude(provider: string): boolean {
  return provider === "anthropic" || provider === "vertex" || provider === "bedrock-invoke";
}

/** Such as OpenAI's or Google's, as opposed to a gateway's. */
export function isOneVendors(provider: Value): boolean {
  return (
    provider.kind === "external" && providerOf(provider) === "remote" && !/openrouter|compatible/.test(provider.module)
  );
}
