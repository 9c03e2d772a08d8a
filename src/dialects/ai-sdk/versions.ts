/** The provider's version as it is today, and as the run leaves it. */
import type { Model } from "../../claude/models.js";
import {
  abilitiesOf,
  AI,
  AI_SINCE,
  ANTHROPIC,
  BEDROCK,
  READS_THINKING,
  VERTEX,
  type Abilities,
  type Provider,
} from "../../claude/versions/ai-sdk.js";
import { has, inLineOf, isAtLeast, type Upgrade } from "../../claude/versions/lines.js";
import { MASTRA, mastraAbilities } from "../../claude/versions/mastra.js";
import { remember } from "../../model/remember.js";
import type { ts } from "../../syntax/compiler.js";
import type { Project } from "../../syntax/project.js";
import { sourceOf } from "../../syntax/source.js";
import type { Change } from "../change.js";
import { planVersion, versionAt, type Planned } from "../frameworks/dependency.js";
import { holdOf } from "../hold.js";
import type { Intent } from "../intent.js";
import type { Route } from "./routes.js";
import type { Scene, Site } from "./site.js";

const UPGRADES: Partial<Record<Route["provider"], Upgrade>> = {
  anthropic: ANTHROPIC,
  vertex: VERTEX,
  bedrock: BEDROCK,
  "bedrock-invoke": BEDROCK,
  mastra: MASTRA,
};

const CLAUDE_TOOL = /\.tools\.\w+_20\d{6}\b/;
const OTHER_TOOL = /\b(?:openai|azure|google|vertex|xai|groq)\.tools\./;

export type Footing = Pick<Scene, "can" | "provider" | "upgrade"> & { changes: Change[] };

/** Where the provider's package is resolved: Mastra's own is the agent's. */
function placeOf(route: Route, site: Site): ts.Node {
  return route.provider === "mastra" ? site.call : route.at;
}

/** A model of `ai` 4, whose calls have a hidden `temperature` and other names for their options. */
export function isLegacyModel({ provider, module, at }: Route): boolean {
  const firstModern = provider === "anthropic" ? "2.0.0" : "3.0.0";
  const first = module === "@openrouter/ai-sdk-provider" ? "1.0.0" : firstModern;
  const isVersioned = provider === "anthropic" || provider === "vertex" || provider === "bedrock" || first === "1.0.0";
  return module !== undefined && isVersioned && !isAtLeast(versionAt(module, at), first);
}

/** What the provider does for every new model that the request can get. */
function abilitiesFor(route: Route, version: string | undefined, { goal, suits }: Intent): Abilities {
  const on = (model: Model): Abilities =>
    route.provider === "mastra"
      ? mastraAbilities(version, model)
      : abilitiesOf(route.provider as Provider, version, model);
  const all = [goal, ...suits.filter(({ forcing }) => !forcing)].map(on);
  const weakest = all.find(({ recognises }) => !recognises) ?? all.find(({ adapts }) => !adapts) ?? on(goal);
  return isLegacyModel(route) ? { ...weakest, objects: "forced" } : weakest;
}

function upgradeStep(route: Route, version: string | undefined, goal: Model): string {
  const upgrade = UPGRADES[route.provider];
  if (isLegacyModel(route)) return "Upgrade to `ai` 5 or later, with the provider that goes with it";
  if (!upgrade) return "Use a model from @ai-sdk/anthropic here";
  const inLine = inLineOf(version ?? "", upgrade.to);
  const helps = (it: string): boolean =>
    !isAtLeast(version, it) && (route.provider !== "anthropic" || abilitiesOf("anthropic", it, goal).adapts);
  const next = [...(inLine ? [inLine] : []), ...upgrade.to].find(helps);
  if (next === undefined) return "Use a model from the latest @ai-sdk/anthropic here";
  const install = `${upgrade.package}@${next} or later`;
  return next === inLine ? `Install ${install}, or put package.json among the paths` : `Upgrade to ${install}`;
}

function footing(route: Route, { version, changes }: Planned, intent: Intent): Footing {
  const name = UPGRADES[route.provider]?.package ?? route.module ?? "the provider";
  return {
    can: abilitiesFor(route, version, intent),
    provider: version ? `${name} ${version}` : name,
    upgrade: upgradeStep(route, version, intent.goal),
    changes,
  };
}

export function asInstalled(route: Route, site: Site, intent: Intent): Footing {
  const name = UPGRADES[route.provider]?.package;
  return footing(route, { version: name && versionAt(name, placeOf(route, site)), changes: [] }, intent);
}

const toolOwners = new WeakMap<Project, Set<"claude" | "other">>();

/** Whose built-in tools, such as `anthropic.tools.webSearch_20250305`, the project uses. */
function ownersOfTools(project: Project): Set<"claude" | "other"> {
  const { workspace } = project;
  return remember(toolOwners, project, () => {
    const texts = project.search.filesWith(".tools.").map((path) => workspace.raw(path));
    const uses = (tool: RegExp): boolean => texts.some((raw) => tool.test(raw));
    return new Set([
      ...(uses(CLAUDE_TOOL) ? ["claude" as const] : []),
      ...(uses(OTHER_TOOL) ? ["other" as const] : []),
    ]);
  });
}

/**
 * A provider's own tools type-check only beside an `ai` of the same age, and so do its models from `ai` 7 on.
 * Another provider's tools might then not, so with those nothing is raised.
 */
function withMatchingCore(upgrade: Upgrade | undefined, at: ts.Node): Upgrade | undefined {
  const owners = ownersOfTools(sourceOf(at).project);
  const isSeven = has(versionAt(AI.package, at) ?? "0.0.0", AI_SINCE.seven);
  if (!upgrade || !(owners.has("claude") || isSeven)) return upgrade;
  return owners.has("other") ? undefined : { ...upgrade, peers: { ...upgrade.peers, [AI.package]: AI.to } };
}

/** Raised within its line, if that is allowed and the request gains from it. */
export function asRaised(route: Route, site: Site, intent: Intent, wantsObject: boolean): Footing {
  const today = asInstalled(route, site, intent);
  const upgrade = route.provider === "mastra" ? MASTRA : withMatchingCore(UPGRADES[route.provider], site.call);
  if (!upgrade) return today;
  const raised = footing(route, planVersion(upgrade, placeOf(route, site)), intent);
  const gains = (["objects", "openObjects", "limits"] as const).some((it) => raised.can[it] !== today.can[it]);
  const isBetter = raised.can.adapts !== today.can.adapts || (wantsObject && gains);
  return isBetter ? raised : today;
}

/** Packages that throw on a thinking block are raised, or else hold the request. */
export function toReadThinking(route: Route, site: Site, { goal }: Intent): Change[] {
  const own = UPGRADES[route.provider];
  const packages: [Upgrade, ts.Node][] = [];
  if (!site.isMastra) packages.push([AI, site.call]);
  if (own) packages.push([own, route.at]);
  const changes = packages.flatMap(([upgrade, at]): Change[] => {
    const first = READS_THINKING[upgrade.package];
    if (first === undefined) return [];
    const { version, changes: raises } = planVersion(upgrade, at, [first]);
    if (isAtLeast(version, first)) return raises;
    const facts = { name: upgrade.package, version: version ?? "", to: upgrade.to[0], target: goal.id };
    return [{ kind: "hold", hold: holdOf("cannot-read-thinking", site.call, facts) }];
  });
  const hold = changes.find(({ kind }) => kind === "hold");
  return hold ? [hold] : changes;
}
