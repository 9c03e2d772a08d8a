import { HIDDEN } from "../model/json.js";
import { elementsOf } from "./arrays.js";
import { allMembers } from "./keys.js";
import type { Value } from "./values.js";

const MAX_NESTING = 40;

/** Plain data for values, with `HIDDEN` where they are not one known thing. `origins` gets each object's source. */
export function toJson(values: readonly Value[], origins = new Map<object, Value>(), nesting = 0): unknown {
  const [value] = values;
  if (!value || values.some(({ node }) => node !== value.node) || nesting > MAX_NESTING) return HIDDEN;
  if (value.kind === "literal") return value.value;
  if (value.kind === "undefined") return undefined;
  const inner = (part: readonly Value[]): unknown => toJson(part, origins, nesting + 1);
  // Shared pieces can make a small schema unfold to an enormous one.
  if (origins.size > 20_000) return HIDDEN;
  const members = value.kind === "object" ? allMembers(value) : undefined;
  if (!members && value.kind !== "array") return HIDDEN;
  const json = members
    ? Object.fromEntries([...members].map(([key, member]) => [key, inner(member)]))
    : elementsOf(value).map((element) => (element.certain ? inner(element.values) : HIDDEN));
  origins.set(json, value);
  return json;
}

export function isFullyKnown(json: unknown): boolean {
  return json !== HIDDEN && (typeof json !== "object" || json === null || Object.values(json).every(isFullyKnown));
}
