import type { RuleName } from "../result.js";

/** What the user is told about one reason to hold a request. */
export interface Wording<Facts> {
  rule: RuleName;
  /** One or two sentences on what would go wrong. */
  why(facts: Facts): string;
  /** The step that frees the request, with no full stop. */
  step(facts: Facts): string;
  /** The run that follows the step: a plain one, or one with `--unsafe`. None where the step ends the matter. */
  nextRun?: "rerun" | "unsafe";
  /** `--unsafe` does not override it. */
  firm?: true;
  /** The user asked for it, so nobody need act. */
  chosen?: true;
}

/** Takes the type of the facts from the annotation on `why`. */
export function wording<Facts = Record<string, never>>(words: Wording<Facts>): Wording<Facts> {
  return words;
}
