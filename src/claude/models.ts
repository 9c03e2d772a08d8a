/**
 * What each Claude model accepts. Sources: the migration guides under platform.claude.com/docs/en/models, the
 * thinking, effort and model deprecation pages, and the `Model` type of @anthropic-ai/sdk. Not checked live.
 */
import { partsOf, type Destination, type Router } from "./spelling.js";

export type Family = "opus" | "sonnet" | "haiku" | "fable" | "mythos";
export type ThinkingType = "adaptive" | "between_tools" | "enabled" | "disabled";

export interface Model {
  /** Without a date or a platform's prefix and suffix. */
  id: string;
  family: Family;
  version: number;
  /** On the Claude API. `isRetiredAt` answers for an id on any platform. */
  retired: boolean;
  forcing: boolean;
  thinking: readonly ThinkingType[];
  /** Thinks when `thinking` is omitted. */
  thinksByDefault: boolean;
  /** Turning thinking off is accepted only at effort `high` or lower. */
  offCapsEffort: boolean;
  effort: boolean;
  sampling: boolean;
  prefill: boolean;
  strict: boolean;
}

type Traits = Omit<Model, "id" | "family" | "version">;

const V4_5: Traits = {
  retired: false,
  forcing: true,
  thinking: ["enabled", "disabled"],
  thinksByDefault: false,
  offCapsEffort: false,
  effort: false,
  sampling: true,
  prefill: true,
  strict: true,
};
const RETIRED: Traits = { ...V4_5, retired: true, strict: false };
const V4_6: Traits = { ...V4_5, thinking: ["adaptive", "enabled", "disabled"], effort: true, prefill: false };
const V4_7: Traits = { ...V4_6, thinking: ["adaptive", "disabled"], sampling: false };
const V5: Traits = { ...V4_7, thinksByDefault: true };
const ALWAYS_THINKS: Traits = { ...V5, thinking: ["adaptive"] };
const NO_FORCING: Traits = { ...ALWAYS_THINKS, forcing: false };

const TRAITS: Record<string, Traits> = {
  "opus-5-6": NO_FORCING,
  "sonnet-5-6": NO_FORCING,
  "opus-5-5": NO_FORCING,
  "sonnet-5-5": { ...NO_FORCING, thinking: ["adaptive", "between_tools"], offCapsEffort: true },
  "haiku-5-5": { ...V5, offCapsEffort: true },
  "fable-5-2": NO_FORCING,
  "mythos-5-2": NO_FORCING,
  "fable-5-1": NO_FORCING,
  "mythos-5-1": NO_FORCING,
  "fable-5": ALWAYS_THINKS,
  "mythos-5": ALWAYS_THINKS,
  "opus-5": { ...V5, offCapsEffort: true },
  "sonnet-5": V5,
  "opus-4-8": V4_7,
  "opus-4-7": V4_7,
  "opus-4-6": V4_6,
  "sonnet-4-6": V4_6,
  "haiku-4-5": V4_5,
  "opus-4-5": { ...V4_5, effort: true },
  "sonnet-4-5": RETIRED,
  "opus-4-1": RETIRED,
  "opus-4": RETIRED,
  "sonnet-4": RETIRED,
  "3-7-sonnet": RETIRED,
  "3-5-sonnet": RETIRED,
  "3-5-haiku": RETIRED,
  "3-opus": RETIRED,
  "3-sonnet": RETIRED,
  "3-haiku": RETIRED,
};

export const MODELS: readonly Model[] = Object.entries(TRAITS).map(([name, traits]) => ({
  id: `claude-${name}`,
  family: name.replace(/[\d-]/g, "") as Family,
  version: Number(name.match(/\d/g)?.join(".")),
  ...traits,
}));

const BY_ID = new Map(MODELS.map((model) => [model.id, model]));

/** The dates that an id can carry. Later models have none. */
const SNAPSHOTS: Record<string, readonly string[]> = {
  "claude-haiku-4-5": ["20251001"],
  "claude-opus-4-5": ["20251101"],
  "claude-sonnet-4-5": ["20250929"],
  "claude-opus-4-1": ["20250805"],
  "claude-opus-4": ["20250514"],
  "claude-sonnet-4": ["20250514"],
  "claude-3-7-sonnet": ["20250219"],
  "claude-3-5-sonnet": ["20240620", "20241022"],
  "claude-3-5-haiku": ["20241022"],
  "claude-3-opus": ["20240229"],
  "claude-3-sonnet": ["20240229"],
  "claude-3-haiku": ["20240307"],
};

/** The model that a whole id names, in the spelling of any platform or router. */
export function findModel(id: string): Model | undefined {
  const parts = partsOf(id);
  // Only gateways write a version with a dot.
  if (!parts || (parts.hasDot && !parts.route)) return undefined;
  const takesEitherOrder = parts.route !== "" || parts.date === "20250514";
  const model = modelNamed(parts.name) ?? (takesEitherOrder ? modelNamed(reordered(parts.name)) : undefined);
  if (!model || !parts.snapshot) return model;
  const dates = SNAPSHOTS[model.id];
  return dates && (!parts.date || dates.includes(parts.date)) ? model : undefined;
}

/** The model that an id with a made-up date or `-latest` stands for. A request for such an id gets a 404. */
export function findMisdated(id: string): Model | undefined {
  const parts = partsOf(id);
  return parts && !parts.hasDot && !findModel(id) ? modelNamed(parts.name) : undefined;
}

function modelNamed(name: string): Model | undefined {
  return BY_ID.get(name.replace(/-0$/, ""));
}

/** Vercel's gateway also takes `claude-4-sonnet`, and the API took `claude-4-sonnet-20250514`. */
function reordered(name: string): string {
  return name.replace(/^claude-([\d-]+)-([a-z]+)$/, "claude-$2-$1");
}

/** `target` as spelled on the platform or router that `id` is written for. */
export function respell(id: string, target: Model, { router, profile }: Destination = {}): string {
  const parts = partsOf(id);
  if (!parts) return target.id;
  const { route, variant } = parts;
  const [date] = SNAPSHOTS[target.id] ?? [];
  if (parts.isBedrock) {
    const region = profile ?? parts.profile;
    const revision = target.id === "claude-opus-4-6" ? "-v1" : "";
    return `${route}${region ? `${region}.` : ""}anthropic.${target.id}${date ? `-${date}-v1:0` : revision}`;
  }
  if (writesDots(id, router)) return route + target.id.replace(/(\d)-(\d)/, "$1.$2") + variant;
  return route + target.id + (date && parts.snapshot.includes("@") ? `@${date}` : variant);
}

/** Whether a version takes a dot here. Undefined where neither the id nor the router tells, as for `anthropic/claude-sonnet-5`. */
export function writesDots(id: string, router?: Router): boolean | undefined {
  const parts = partsOf(id);
  if (!parts?.route.endsWith("anthropic/")) return false;
  if (parts.hasDot || /^(openrouter|vercel)/.test(parts.route)) return true;
  if (parts.route !== "anthropic/") return false;
  if (router) return router === "openrouter" || router === "vercel";
  if (parts.snapshot || /\d-\d/.test(parts.name)) return false;
  // The Claude API has no undated id for a model that has dates and no minor version.
  return SNAPSHOTS[findModel(id)?.id ?? ""] ? true : undefined;
}

/** Where a request goes by default. Haiku 4.5 has no end date and accepts forcing, so it moves only when asked. */
export function defaultTarget(model: Model, asked: boolean): Model {
  const stays = model.version >= 5.5 || (model.family === "haiku" && !model.retired && !asked);
  return stays ? model : (BY_ID.get(`claude-${model.family}-5-5`) ?? model);
}

/** The `thinking` type that stops the model from thinking before it answers, if it has one. */
export function thinkingOff(model: Model): ThinkingType | undefined {
  return model.thinking.find((type) => type === "disabled" || type === "between_tools");
}

/** `Sonnet 4.6`. */
export function shortName({ family, version }: Model): string {
  return `${family.charAt(0).toUpperCase()}${family.slice(1)} ${version}`;
}

/** The ids under which the Claude API knows the model, and which a reply can name. */
export function apiIdsOf({ id }: Model): string[] {
  return [id, ...(SNAPSHOTS[id] ?? []).map((date) => `${id}-${date}`)];
}
