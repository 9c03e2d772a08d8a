import { MODELS, findModel } from "../claude/models.js";
import { BEDROCK_PROFILES } from "../claude/platforms.js";
import { UsageError } from "../model/errors.js";
import { RULE_NAMES, type Options, type RuleName } from "../model/result.js";
import { nearest, unknown } from "../model/suggest.js";

type Kind = "string" | "boolean" | "function" | "list of strings";

const KINDS: Record<keyof Options, Kind> = {
  paths: "list of strings",
  cwd: "string",
  to: "string",
  from: "list of strings",
  keepModel: "boolean",
  unsafe: "boolean",
  structuredOutput: "boolean",
  bedrockProfile: "string",
  only: "list of strings",
  skip: "list of strings",
  settings: "boolean",
  onProgress: "function",
};

function isKind(value: unknown, kind: Kind): boolean {
  if (kind !== "list of strings") return typeof value === kind;
  return Array.isArray(value) && value.every((item) => typeof item === "string");
}

export function ruleNamed(name: string): RuleName {
  const rule = RULE_NAMES.find((known) => known === name);
  if (rule) return rule;
  throw new UsageError(unknown("rule", name, nearest(name, RULE_NAMES), `The rules are ${RULE_NAMES.join(", ")}.`));
}

function checkModel(id: string): void {
  if (findModel(id)) return;
  const ids = MODELS.map((model) => model.id);
  throw new UsageError(unknown("model", id, nearest(id, ids), "Give a Claude model id, such as claude-sonnet-5-5."));
}

function checkBedrockProfile(name: string): void {
  if (BEDROCK_PROFILES.includes(name)) return;
  throw new UsageError(unknown("Bedrock profile", name, undefined, `The profiles are ${BEDROCK_PROFILES.join(", ")}.`));
}

/** Checks types too, for callers in plain JavaScript: a misspelt option must not pass as the default. */
export function checkOptions(options: Options): void {
  if (typeof options !== "object" || options === null || Array.isArray(options)) {
    throw new UsageError('the options must be an object, such as { paths: ["src"] }.');
  }
  for (const [name, value] of Object.entries(options)) {
    if (!Object.hasOwn(KINDS, name)) throw new UsageError(unknown("option", name, nearest(name, Object.keys(KINDS))));
    const kind = KINDS[name as keyof Options];
    if (value !== undefined && !isKind(value, kind)) throw new UsageError(`the option "${name}" must be a ${kind}.`);
  }
  const { to, bedrockProfile, from = [], only = [], skip = [] } = options;
  [...only, ...skip].forEach(ruleNamed);
  from.forEach(checkModel);
  if (bedrockProfile !== undefined) checkBedrockProfile(bedrockProfile);
  if (to === undefined) return;
  checkModel(to);
  if (findModel(to)?.retired) throw new UsageError(`${to} is retired, so it cannot be the target.`);
}
