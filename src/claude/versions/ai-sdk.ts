/**
 * What each release of the AI SDK's providers sends. Sources: their changelogs, and the bodies that they send to a
 * stand-in (see test/frameworks). Line 1 of @ai-sdk/anthropic goes with `ai` 4, line 2 with `ai` 5, and so on.
 */
import type { Model } from "../models.js";
import { has, inLineOf, type Since, type Upgrade } from "./lines.js";

/** `remote` only relays the request, to a server that builds Claude's body. `unknown` is any other package. */
export type Provider =
  | "anthropic"
  | "vertex"
  | "bedrock"
  | "bedrock-invoke"
  | "mastra"
  | "gateway"
  | "remote"
  | "unknown";

/** What one version of a provider does for one model. */
export interface Abilities {
  /** It sends `auto` for a forced choice, and a form of `thinking` that the model takes. */
  adapts: boolean;
  /** It drops sampling values, and asks for the model's whole output limit by default. */
  recognises: boolean;
  /** It passes `thinking: disabled` on, as opposed to leaving it out. */
  sendsDisabled: boolean;
  adaptive: boolean;
  effort: boolean;
  /** How it asks for an object. `on-request` forces a tool unless told otherwise; `relayed` forces none. */
  objects: "forced" | "on-request" | "native" | "json-tool" | "relayed";
  /** An open object, such as a `z.record`, goes through an unforced `json` tool. Otherwise it comes back empty. */
  openObjects: boolean;
  /** Limits such as `max(9)` are moved into descriptions. Otherwise they get a 400. */
  limits: boolean;
}

const ZOD: Upgrade["peers"] = { zod: ["3.25.76", "4.1.8"] };

export const ANTHROPIC: Upgrade = {
  package: "@ai-sdk/anthropic",
  to: ["1.2.12", "2.0.117", "3.0.146", "4.0.129"],
  peers: ZOD,
};
export const VERTEX: Upgrade = {
  package: "@ai-sdk/google-vertex",
  to: ["2.2.27", "3.0.187", "4.0.208", "5.0.155"],
  peers: ZOD,
};
export const BEDROCK: Upgrade = {
  package: "@ai-sdk/amazon-bedrock",
  to: ["2.2.12", "3.0.143", "4.0.186", "5.0.152"],
  peers: ZOD,
};
/** The releases that go with those of the providers above. */
export const AI: Upgrade = { package: "ai", to: ["4.3.19", "5.0.299", "6.0.347", "7.1.21"] };

/** Earlier versions throw on a thinking block. */
export const READS_THINKING: Readonly<Record<string, string>> = {
  [AI.package]: "4.2.0",
  [ANTHROPIC.package]: "1.2.0",
  [VERTEX.package]: "2.2.0",
  [BEDROCK.package]: "2.2.0",
};

/** Features of the `ai` package itself. */
export const AI_SINCE = {
  /** Before it, `temperature` is 0 unless it is set, and several options have other names. */
  modern: ["5.0.0"],
  /** `toolCalls` covers all steps, and `instructions` takes the place of `system`. */
  seven: ["7.0.0"],
  /** A required call that does not come is an error. */
  checksCall: ["6.0.272", "7.0.88"],
  checksStreamedCall: ["7.0.94"],
} as const satisfies Record<string, Since>;

const OPUS_5_5: Since = ["2.0.103", "3.0.120", "4.0.60"];
const ADAPTS: Readonly<Record<string, Since>> = {
  "claude-sonnet-5-5": ["2.0.107", "3.0.125", "4.0.67"],
  "claude-opus-5-5": OPUS_5_5,
  "claude-fable-5-1": OPUS_5_5,
  "claude-haiku-5-5": ["2.0.109", "3.0.128", "4.0.75"],
  "claude-fable-5-2": ["2.0.114", "3.0.141", "4.0.100"],
  "claude-sonnet-5-6": ["4.0.127"],
  "claude-opus-5-6": ["4.0.127"],
};
/** Ids are matched by their start, so 5.5 is taken for 5 from these on. */
const RECOGNISES: Readonly<Record<string, Since>> = {
  sonnet: ["2.0.85", "3.0.91", "4.0.4"],
  opus: ["2.0.91", "3.0.102", "4.0.20"],
  fable: ["2.0.81", "3.0.82", "4.0.0"],
  haiku: ["2.0.109", "3.0.128", "4.0.75"],
};

/** The @ai-sdk/anthropic that each release of the Vertex provider is built on, newest first in each line. */
const INSIDE_VERTEX = [
  ["5.0.155", "4.0.115"],
  ["5.0.97", "4.0.67"],
  ["4.0.208", "3.0.125"],
  ["3.0.187", "2.0.112"],
  ["3.0.179", "2.0.107"],
] as const;

const NOTHING: Abilities = {
  adapts: false,
  recognises: false,
  sendsDisabled: true,
  adaptive: false,
  effort: false,
  objects: "forced",
  openObjects: false,
  limits: false,
};

function hasAny(version: string | undefined, since: Since | undefined): boolean {
  return since !== undefined && has(version, since);
}

export function anthropicAbilities(version: string | undefined, model: Model): Abilities {
  const adapts = hasAny(version, ADAPTS[model.id]);
  const recognises = model.version >= 5 && hasAny(version, RECOGNISES[model.family]);
  const onRequest = has(version, ["2.0.48"]) ? "on-request" : "forced";
  return {
    adapts,
    recognises,
    sendsDisabled: has(version, ["3.0.93", "4.0.8"]),
    adaptive: has(version, ["2.0.59", "3.0.37", "4.0.0"]),
    effort: has(version, ["2.0.46"]),
    objects: adapts || (recognises && has(version, ["3.0.0"])) ? "native" : onRequest,
    openObjects: has(version, ["2.0.112", "3.0.138", "4.0.95"]),
    limits: has(version, ["2.0.79", "3.0.73", "4.0.0"]),
  };
}

function vertexAbilities(version: string | undefined, model: Model): Abilities {
  const inside = INSIDE_VERTEX.find(([first]) => !version || (inLineOf(version, [first]) && has(version, [first])));
  if (!inside) return has(version, ["6.0.0"]) ? anthropicAbilities(undefined, model) : NOTHING;
  const abilities = anthropicAbilities(inside[1], model);
  if (!abilities.adapts) return { ...abilities, objects: "forced" };
  return version?.startsWith("4.") ? { ...abilities, objects: "json-tool" } : abilities;
}

function bedrockAbilities(version: string | undefined, model: Model): Abilities {
  const isKnown = model.version === 5.5;
  const inPrompt = version !== undefined && (version.startsWith("4.") || !has(version, ["3.0.0", "5.0.134"]));
  const unforced = inPrompt ? "relayed" : "native";
  return {
    ...NOTHING,
    adapts: isKnown && has(version, ["5.0.100"]),
    recognises: isKnown && has(version, ["5.0.94"]),
    sendsDisabled: false,
    effort: true,
    objects: has(version, ["3.0.143", "4.0.186", "5.0.100"]) ? unforced : "forced",
    limits: true,
  };
}

/** Mastra's built-in provider is in `mastra.ts`. */
export function abilitiesOf(provider: Provider, version: string | undefined, model: Model): Abilities {
  switch (provider) {
    case "anthropic":
      return anthropicAbilities(version, model);
    case "vertex":
      return vertexAbilities(version, model);
    case "bedrock":
      return bedrockAbilities(version, model);
    case "gateway":
      return { ...NOTHING, adaptive: true, effort: true, objects: "relayed" };
    case "remote":
      return { ...NOTHING, objects: "relayed" };
    default:
      return NOTHING;
  }
}
