import { findModel } from "../../claude/models.js";
import { PRICES_AS_OF, pricesOf } from "../../claude/prices.js";
import type { PriceChange } from "../../model/result.js";
import { uniqueBy } from "../../model/unique.js";
import type { Job } from "../job.js";

/** What each moved model costs before and after. */
export function priceChanges(jobs: readonly Job[]): PriceChange[] {
  const changes = jobs.flatMap(({ request: { model: from }, aim }): PriceChange[] => {
    const to = findModel(aim?.newId ?? "");
    const [before, after] = [from && pricesOf(from), to && pricesOf(to)];
    if (!from || !to || from === to || !before || !after) return [];
    return [
      {
        from: from.id,
        to: to.id,
        before: { input: before.input, output: before.output },
        after: { input: after.input, output: after.output },
        asOf: PRICES_AS_OF,
      },
    ];
  });
  return uniqueBy(changes, ({ from, to }) => `${from} ${to}`).sort(
    (a, b) => Number(a.from > b.from) - Number(a.from < b.from),
  );
}
