/** What differs between the places that serve Claude. */
import type { RequestRecord } from "../model/result.js";
import { findModel, writesDots, type Model } from "./models.js";
import { partsOf, type Router } from "./spelling.js";

type Platform = RequestRecord["platform"];

/** The platforms other than the Claude API, as messages name them. */
export const PLATFORM_NAMES = { bedrock: "Bedrock", vertex: "Vertex", foundry: "Foundry" };

const EVERYWHERE = ["global", "us", "eu"];
/** From the models.dev catalogue. Lists disagree on more for Sonnet 5.5, and none has `apac` after Sonnet 4. */
const FURTHER_PROFILES: Record<string, readonly string[]> = {
  "claude-sonnet-4": ["apac"],
  "claude-sonnet-4-5": ["jp", "au"],
  "claude-sonnet-4-6": ["jp", "au"],
  "claude-sonnet-5": ["jp", "au", "in"],
  "claude-opus-5-5": ["jp", "au"],
  "claude-haiku-5-5": ["jp", "au"],
};

export const BEDROCK_PROFILES = [...new Set([...EVERYWHERE, ...Object.values(FURTHER_PROFILES).flat()])];

/** The prefixes under which Bedrock is known to offer the model. */
export function profilesOf(model: Model): string[] {
  return [...EVERYWHERE, ...(FURTHER_PROFILES[model.id] ?? [])];
}

/** Whether a Bedrock id has no prefix, or one that its model is not known to be offered under. Mantle takes none. */
export function lacksProfile(id: string): boolean {
  const [parts, model] = [partsOf(id), findModel(id)];
  if (!parts?.isBedrock || !model || parts.route.includes("mantle")) return false;
  return !profilesOf(model).includes(parts.profile ?? "");
}

/** The platform that an id is spelled for, if its spelling tells. */
export function platformOfId(id: string): Platform | undefined {
  const parts = partsOf(id);
  if (id.includes("anthropic.")) return "bedrock";
  if (id.includes("@") || parts?.route.includes("vertex")) return "vertex";
  return parts?.route.startsWith("azure") ? "foundry" : undefined;
}

/** Whether requests for the id are known to fail. Clouds and gateways set their own dates. */
export function isRetiredAt(id: string, platform: Platform, router?: Router): boolean {
  const isDirect = (platformOfId(id) ?? platform) === "anthropic" && !writesDots(id, router);
  return isDirect && findModel(id)?.retired === true;
}

/** Whether the model answers this `type` of a built-in tool with a 400. */
export function rejectsTool(model: Model, type: string, platform: Platform): boolean {
  if (model.version < 5.5 || model.family === "haiku") return false;
  if (type === "computer_20251124") return platform !== "bedrock";
  return type === "computer_20250124" || type === "computer_20241022";
}

/** Whether `executor` answers an advisor tool on `advisor` with a 400. */
export function rejectsAdvisor(executor: Model, advisor: Model): boolean {
  if (executor.version < 5.5 || executor.family === "haiku") return false;
  if (advisor.family === "haiku") return true;
  return advisor.version < (advisor.family === "sonnet" ? 5.5 : 5);
}
