import type { PriceChange } from "../../model/result.js";
import type { Job } from "../job.js";

/** What each moved model costs before and after. */
export function priceChanges(_jobs: readonly Job[]): PriceChange[] {
  return [];
}
