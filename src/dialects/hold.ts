import { HOLDS, type FactsOf, type HoldReason } from "../model/holds/index.js";
import type { Wording } from "../model/holds/wording.js";
import type { RuleName } from "../model/result.js";
import type { Place } from "../syntax/place.js";
import type { Note } from "./note.js";

/** Why a request cannot be migrated. `holdOf` makes one. */
export interface Hold {
  code: HoldReason;
  rule: RuleName;
  at: Place;
  /** What would go wrong. */
  reason: string;
  /** The step that frees the request, and the run that follows it. */
  remedy: string;
  /** The step alone, for a request that was migrated all the same. */
  step: string;
  firm?: boolean;
  chosen?: boolean;
  /** What `--unsafe` reports in its place. */
  ifUnsafe?: Pick<Note, "rule" | "message">;
}

const NEXT_RUN = { rerun: ", and run again", unsafe: ", then run with --unsafe" };

/** `rule` is for a reason that several rules share. */
export function holdOf<Reason extends HoldReason>(
  code: Reason,
  at: Place,
  facts: FactsOf<Reason>,
  rule?: RuleName,
): Hold {
  const words = HOLDS[code] as Wording<unknown>;
  const step = words.step(facts);
  return {
    code,
    rule: rule ?? words.rule,
    at,
    reason: words.why(facts),
    remedy: `${step}${words.nextRun ? NEXT_RUN[words.nextRun] : ""}.`,
    step: `${step}.`,
    firm: words.firm,
    chosen: words.chosen,
  };
}
