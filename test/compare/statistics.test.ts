import { describe, expect, test } from "vitest";
import { compareLogs, hasRise } from "../../src/rollout/compare/comparison.js";
import * as statistics from "../../src/rollout/compare/statistics.js";
import { LogTally, SetTally } from "../../src/rollout/compare/tally.js";

const { differenceInterval, holm, meanInterval, Moments, rateInterval, ratioInterval, riseProbability } = statistics;

/** Park and Miller's generator, in (0, 1). */
function seeded(seed: number): () => number {
  return () => (seed = (seed * 48_271) % 2_147_483_647) / 2_147_483_647;
}

function draw(random: () => number, of: number, rate: number): statistics.Proportion {
  let count = 0;
  for (let trial = 0; trial < of; trial++) if (random() < rate) count++;
  return { count, of };
}

function share(runs: number, happens: () => boolean): number {
  return Array.from({ length: runs }, happens).filter(Boolean).length / runs;
}

const covers = (interval: statistics.Estimate | null, truth: number): boolean =>
  interval !== null && interval.low <= truth && truth <= interval.high;

describe("worked examples", () => {
  test("Wilson and Newcombe intervals", () => {
    expect(rateInterval({ count: 81, of: 263 })).toMatchObject({
      low: expect.closeTo(0.2535, 4),
      high: expect.closeTo(0.3682, 4),
    });
    expect(rateInterval({ count: 0, of: 20 })).toEqual({ value: 0, low: 0, high: expect.closeTo(0.2005, 4) });
    expect(differenceInterval(rateInterval({ count: 48, of: 80 }), rateInterval({ count: 56, of: 70 }))).toMatchObject({
      low: expect.closeTo(0.0428, 4),
      high: expect.closeTo(0.3422, 4),
    });
  });

  test("Fisher's test agrees with exact arithmetic", () => {
    const choose = (n: number, k: number): bigint => (k === 0 ? 1n : (choose(n - 1, k - 1) * BigInt(n)) / BigInt(k));
    expect(riseProbability({ count: 1, of: 4 }, { count: 3, of: 4 })).toBeCloseTo(17 / 70, 10);
    let ways = 0n;
    for (let k = 25; k <= 37; k++) ways += choose(300, k) * choose(400, 37 - k);
    const exact = Number(ways) / Number(choose(700, 37));
    expect(riseProbability({ count: 12, of: 400 }, { count: 25, of: 300 }) / exact).toBeCloseTo(1, 8);
  });

  test("Fisher's test holds up at a million lines", () => {
    const half = { count: 500_000, of: 1_000_000 };
    expect(riseProbability(half, half)).toBeCloseTo(0.5, 2);
  });

  test("Holm's correction", () => {
    expect(holm([0.04, 0.01, 0.03, 0.5])).toEqual([0.09, 0.04, 0.09, 0.5]);
  });
});

describe("seeded simulation", () => {
  test.each([
    [50, 0.3],
    [200, 0.02],
    [1000, 0.005],
  ])("intervals cover the truth with %i requests at a rate of %d", (of, rate) => {
    const random = seeded(11);
    const interval = (truth: number): statistics.Estimate => rateInterval(draw(random, of, truth));
    expect(share(2000, () => covers(interval(rate), rate))).toBeGreaterThan(0.95);
    expect(share(2000, () => covers(differenceInterval(interval(rate), interval(2 * rate)), rate))).toBeGreaterThan(
      0.95,
    );
  });

  test.each([statistics.FEWEST_FOR_MEAN, 400])("token intervals cover the truth with %i skewed counts", (count) => {
    const random = seeded(12);
    const sample = (mean: number): statistics.Moments => {
      const moments = new Moments();
      while (moments.count < count) moments.add(-mean * Math.log(random()));
      return moments;
    };
    expect(share(1500, () => covers(meanInterval(sample(300)), 300))).toBeGreaterThan(0.92);
    expect(share(1500, () => covers(ratioInterval(sample(300), sample(390)), 1.3))).toBeGreaterThan(0.92);
  });

  /** One set for each skip rate, all of which also refuse and get cut off. */
  function simulated(random: () => number, skipRates: number[], replies: number): LogTally {
    const log = new LogTally("simulated");
    for (const [index, rate] of skipRates.entries()) {
      const set = new SetTally();
      set.requests = set.replies = replies;
      Object.assign(set.opening, draw(random, replies, rate));
      set.refusals.set("cyber", draw(random, replies, 0.02).count);
      set.cutOff = draw(random, replies, 0.1).count;
      log.sets.set(JSON.stringify([`tool_${index}`]), set);
    }
    return log;
  }

  test.each([1, 20])("with %i unchanged sets, fewer than one comparison in twenty reports a rise", (sets) => {
    const random = seeded(13);
    const log = (): LogTally => simulated(random, Array<number>(sets).fill(0.05), 300);
    expect(share(300, () => compareLogs([log(), log()]).sets.some(hasRise))).toBeLessThan(0.05);
  });

  test("a rise from 1% to 5% in one set of ten is nearly always found, with 1,000 requests each", () => {
    const random = seeded(14);
    const log = (first: number): LogTally => simulated(random, [first, ...Array<number>(9).fill(0.01)], 1000);
    const found = (): boolean =>
      compareLogs([log(0.01), log(0.05)]).sets.some((set) => hasRise(set) && set.tools[0] === "tool_0");
    expect(share(100, found)).toBeGreaterThan(0.9);
  });

  test.each([20, 100, 400])("a rise of the margin's size is seldom passed as chance with %i requests", (replies) => {
    const random = seeded(15);
    const verdict = (): string | undefined =>
      compareLogs([simulated(random, [0.02], replies), simulated(random, [0.07], replies)]).sets[0]?.rates[0]?.verdict;
    expect(share(500, () => verdict() === "within chance")).toBeLessThan(0.05);
  });
});
