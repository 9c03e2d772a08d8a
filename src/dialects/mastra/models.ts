/** The ways in which an agent is given its model. */
import type { Provider } from "../../claude/versions/ai-sdk.js";
import { valuesIn } from "../../flow/arrays.js";
import { membersOf } from "../../flow/objects.js";
import { isNullish, type Value } from "../../flow/values.js";
import { returnedBy } from "../ai-sdk/calls.js";
import { routesOf, type Route } from "../ai-sdk/routes.js";

/** Netlify's gateway speaks Anthropic's own protocol; the others relay in OpenAI's. */
function providerFor(prefix: string | undefined): Provider {
  return prefix === undefined || prefix === "anthropic" || prefix === "netlify" ? "mastra" : "remote";
}

/** A model, a function that picks one, a list of fallbacks, or `{ id }`. */
function unpacked(model: Value): Value[] {
  if (model.kind === "function") return returnedBy([model]).flatMap(unpacked);
  if (model.kind === "array") return valuesIn(model).flatMap(unpacked);
  if (model.kind !== "object") return [model];
  const given = ["model", "modelId", "id"].map((key) => membersOf([model], key).filter((it) => !isNullish(it)));
  return given.find((values) => values.length > 0)?.flatMap(unpacked) ?? [model];
}

export function agentRoutes(configs: readonly Value[]): Route[] {
  return routesOf(membersOf(configs, "model").flatMap(unpacked), providerFor);
}
