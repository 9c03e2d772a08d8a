import { findModel } from "../../claude/models.js";
import { pricesOf } from "../../claude/prices.js";
import type { Outcome } from "../observe/outcome.js";

const TOKENS_PER_PRICE = 1_000_000;

/** In US dollars at the Claude API's list price. Undefined if a price that it needs is not published. */
export function costOf({ model, answered_by, tokens }: Outcome): number | undefined {
  const billed = (typeof answered_by === "string" ? findModel(answered_by) : undefined) ?? findModel(model);
  const prices = billed && pricesOf(billed);
  if (!prices || !tokens) return undefined;
  const parts = [
    [tokens.input, prices.input],
    [tokens.output, prices.output],
    [tokens.cache_read, prices["cache read"]],
    [tokens.cache_write, prices["cache write"]],
  ] as const;
  let total = 0;
  for (const [count, price] of parts) {
    if (count > 0 && price === undefined) return undefined;
    total += count * (price ?? 0);
  }
  return total / TOKENS_PER_PRICE;
}
