/** Tables that hold the published prices at a rate of their own, as those in another currency do. */
import type { Model } from "../../claude/models.js";
import { pricesOf } from "../../claude/prices.js";
import { modelsNamedIn } from "../../claude/retell.js";
import { keysBeside, rowAround, textOfKey, type Row } from "../../requests/ids/rows.js";
import { factorIn, isSame, RESALE } from "./figures.js";
import { amountsIn } from "./row-text.js";

/** How far rounding by hand takes a converted price from the rate. */
const ROUNDING = 0.05;

/**
 * The multiple of its model's prices that the entry holds, if the table bears it out. Every model's output costs five
 * times its input, so one entry proves nothing: a model with other prices must have the same factor, and none another.
 */
export function factorOfTable(row: Row, model: Model): number | undefined {
  const amounts = amountsIn(row.node);
  const factor = factorIn(amounts, model);
  if (factor === undefined || amounts.some(({ context }) => RESALE.test(context))) return undefined;
  const entries = keysBeside(row).flatMap((key) => {
    const [other] = modelsNamedIn(textOfKey(key));
    const figures = amountsIn(rowAround(key)?.node ?? key);
    return other && figures.length > 0 ? { input: pricesOf(other)?.input, rate: factorIn(figures, other) ?? NaN } : [];
  });
  const isConfirmed = entries.some(({ input, rate }) => input !== pricesOf(model)?.input && isSame(rate, factor));
  const isUniform = entries.every(({ rate }) => Math.abs(rate / factor - 1) <= ROUNDING);
  return isConfirmed && isUniform ? factor : undefined;
}
