/** The steps of one call send each other's thinking back, so what comes before it must be the same for all. */
import { membersOf } from "../../flow/objects.js";
import { isNullish, type Value } from "../../flow/values.js";
import { enclosingFunction } from "../../syntax/nodes.js";
import type { Change } from "../change.js";
import { holdOf, type Hold } from "../hold.js";
import type { Scene } from "./site.js";

const PREFIX_KEYS = { system: "system", instructions: "system", activeTools: "tools", tools: "tools" } as const;

/** For a request that will think on every step, and did not before. */
export function stepChanges({ site, call, intent }: Scene): Change[] {
  if (intent.newId === undefined || intent.offOnGoal || intent.goal.forcing) return [];
  const steps = site.overrides(call.body);
  const differing = Object.entries(PREFIX_KEYS).flatMap(([key, field]): Hold[] => {
    const values = membersOf(steps, key);
    const at = values.find(isWritten);
    const varies = values.some(({ node }) => node !== at?.node) || values.some(({ when }) => when.length > 0);
    return at && varies
      ? [holdOf("prefix-varies", at.slots[0]?.node ?? at.node, { field, target: intent.goal.id })]
      : [];
  });
  const edited = membersOf(steps, "messages").filter((it) => isWritten(it) && !isGiven(it) && !marksCache(it));
  const holds = [...differing, ...edited.map(({ node }) => holdOf("history-edited", node, {}))];
  return holds.slice(0, 1).map((hold) => ({ kind: "hold", hold }));
}

function isWritten(value: Value): boolean {
  return !isNullish(value) && value.slots.length > 0;
}

/** The step's own turns, given back as they are. */
function isGiven(value: Value): boolean {
  return value.kind === "unknown" && value.part?.key === "messages";
}

function marksCache({ node, slots }: Value): boolean {
  return [node, ...slots.map((slot) => slot.node)].some((it) => /cache/i.test((enclosingFunction(it) ?? it).getText()));
}
