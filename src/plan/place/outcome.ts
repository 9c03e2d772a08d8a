import type { Hold } from "../../dialects/hold.js";
import type { Edit } from "../../edits/edit.js";
import type { ts } from "../../syntax/compiler.js";

export interface Placed {
  /** Where the finding points. */
  at: ts.Node;
  edits: Edit[];
}

/** Where a change went, or what holds the request if it cannot do without. */
export type Outcome = { placed: Placed[] } | { holds: Hold[] };

/** A change to several values is made whole or not at all. */
export function allOf(outcomes: readonly Outcome[]): Outcome {
  const holds = outcomes.flatMap((outcome) => ("holds" in outcome ? outcome.holds : []));
  if (holds.length > 0) return { holds };
  return { placed: outcomes.flatMap((outcome) => ("placed" in outcome ? outcome.placed : [])) };
}

export function placedAt(at: ts.Node, edits: Edit[]): Outcome {
  return { placed: [{ at, edits }] };
}
