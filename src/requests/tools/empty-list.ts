import { elementsOf } from "../../flow/arrays.js";
import { callsOf, follow } from "../../flow/flow.js";
import { plainChangesOf } from "../../flow/mutations.js";
import type { Value } from "../../flow/values.js";

/** A registry starts empty and is filled elsewhere, so every use of the array counts. */
export function staysEmpty(list: Value): boolean {
  if (list.kind !== "array" || plainChangesOf(list).length > 0 || elementsOf(list).length > 0) return false;
  const { holders, escapes } = follow([list]);
  const grows = ["push", "unshift", "splice"].some((method) => callsOf(holders, method).length > 0);
  return !grows && !escapes.some(({ path }) => path.length === 0);
}
