import type { Sink } from "../dialects/sink.js";
import { Allowance } from "../flow/allowance.js";
import { remember } from "../model/remember.js";

const STEPS_PER_CALL = 120_000;
/** What each path to a call adds to its allowance, so that a call with many callers is not cut short. */
export const STEPS_PER_PATH = 1500;

const allowances = new WeakMap<Sink, Allowance>();

/** All questions about one call share it. Tangled code thus ends in a hold soon, and costs no other call its proof. */
export function allowanceOf(sink: Sink): Allowance {
  return remember(allowances, sink, () => new Allowance(STEPS_PER_CALL));
}
