/** Turns a site into a sink, if Claude is among its models. */
import { anywhereAt } from "../../flow/anywhere.js";
import { membersOf } from "../../flow/objects.js";
import type { Frame } from "../../flow/frames.js";
import { isNullish, type Value } from "../../flow/values.js";
import { remember } from "../../model/remember.js";
import { uniqueBy } from "../../model/unique.js";
import type { ts } from "../../syntax/compiler.js";
import type { Key } from "../change.js";
import type { Call, Field, Framework } from "../dialect.js";
import { MESSAGES } from "../messages/dialect.js";
import type { Sink } from "../sink.js";
import { forcingsIn, stepForcings } from "./forcing.js";
import { gateOf } from "./gate.js";
import { defaultsOf } from "./middleware.js";
import { servesOnlyClaude } from "./providers.js";
import { partsOf } from "./readers.js";
import { isClaude, type Route } from "./routes.js";
import { optionKey, settingKey, writtenAt, type Site } from "./site.js";
import { thinkingPaths } from "./thinking.js";
import { changesFor } from "./write.js";

const PLATFORMS: Partial<Record<Route["provider"], Sink["platform"]>> = {
  vertex: "vertex",
  bedrock: "bedrock",
  "bedrock-invoke": "bedrock",
};

function routerOf(routes: readonly Route[], site: Site): Sink["router"] {
  if (site.isMastra && routes.some(({ module }) => module === undefined)) return "mastra";
  if (routes.some(({ provider }) => provider === "gateway")) return "vercel";
  return routes.some(({ module }) => module === "@openrouter/ai-sdk-provider") ? "openrouter" : undefined;
}

export function sinkOf(site: Site): Sink | undefined {
  const routesByFrame = new WeakMap<Frame, Route[]>();
  const routesIn = (frame: Frame): Route[] => remember(routesByFrame, frame, () => site.routes(frame));
  const all = routesIn(anywhereAt(site.call));
  const own = all.filter(isClaude);
  const [first] = own;
  if (!first) return undefined;
  return {
    call: site.call,
    transport: site.transport,
    dialect: { ...MESSAGES, framework: frameworkOf(site, routesIn) },
    platform: PLATFORMS[first.provider] ?? "anthropic",
    router: routerOf(own, site),
    answer: "message",
    origin: site.call.getSourceFile(),
    shared: all.some((route) => !isClaude(route) || (route.id.kind !== "literal" && !servesOnlyClaude(route.provider))),
    bodies: (frame) => site.bodies(frame),
    models: (frame) => routesIn(frame).map(({ id }) => id),
    messages: () => [],
  };
}

function frameworkOf(site: Site, routesIn: (frame: Frame) => Route[]): Framework {
  const isTaken = ({ idValue }: Call, { id }: Route): boolean =>
    !idValue || id.node === idValue.node || id.kind !== "literal";
  /** One for each provider that the request's model can come from. */
  const routesOf = (call: Call): Route[] => {
    const routes = routesIn(call.frame).filter((route) => isClaude(route) && isTaken(call, route));
    return uniqueBy(routes, ({ provider, middleware }) => [provider, ...middleware.map(({ node }) => node.pos)].join());
  };
  const isForClaude5 = new WeakSet<Call>();
  return {
    keyOf: (field, call) => keyOf(field, site, call, routesOf(call)[0]),
    forcingsIn,
    parts: (call) => partsOf(site, call),
    passesThrough: (call) => {
      const layers = [...routesOf(call).flatMap(defaultsOf), ...site.overrides(call.body)];
      // The id may also meet another vendor's provider, if only on paper.
      const met = routesIn(call.frame).filter((route) => isTaken(call, route) || !isClaude(route));
      const makers = met.flatMap((route) => [...route.makers, ...route.middleware.map(({ node }) => node)]);
      return [...makers, ...[...layers, ...membersOf([call.body], "model")].flatMap(nodesOf)];
    },
    gate: (call) => (isForClaude5.has(call) && !site.isMastra ? gateOf(call) : undefined),
    write(call, intent) {
      if (intent.goal.version >= 5) isForClaude5.add(call);
      return routesOf(call).flatMap((route) => changesFor(site, call, intent, route));
    },
  };
}

function nodesOf({ kind, node, slots }: Value): ts.Node[] {
  return kind === "object" ? [node] : slots.map((slot) => slot.node);
}

function keyOf(field: Field, site: Site, call: Call, route: Route | undefined): Key {
  const scene = { call, spelling: site.spellings(route, call.body)[0] };
  switch (field) {
    case "model":
    case "tools":
      return optionKey(scene, field);
    case "choice": {
      const overrides = site.overrides(call.body);
      return stepForcings(overrides).length > 0
        ? { of: overrides, path: ["toolChoice"] }
        : optionKey(scene, "toolChoice");
    }
    case "system":
      return optionKey(scene, scene.spelling.system ?? "system");
    case "messages": {
      const listsTurns = membersOf([call.body], "prompt").some(({ kind }) => kind === "array");
      const isUnset = membersOf([call.body], "messages").every(isNullish);
      return site.turns?.(call) ?? optionKey(scene, listsTurns && isUnset ? "prompt" : "messages");
    }
    case "maxTokens": {
      const own = settingKey(scene, scene.spelling.limit);
      const defaults = { of: route ? defaultsOf(route) : [], path: [scene.spelling.limit] };
      return [own, defaults].find((key) => writtenAt(key).length > 0) ?? own;
    }
    case "effort":
      return optionKey(scene, ...thinkingPaths(route).effort);
    default: {
      const path = field === "thinking" ? thinkingPaths(route).thinking : [field];
      const own = field === "thinking" ? optionKey(scene, ...path) : settingKey(scene, field);
      const layers = [site.overrides(call.body), route ? defaultsOf(route) : []].map((of) => ({ of, path }));
      return [own, ...layers].find((key) => writtenAt(key).length > 0) ?? own;
    }
  }
}
