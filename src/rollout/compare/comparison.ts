/** Judges one or two tallies. Every format shows this result, and the JSON report is this result. */
import { type Measure, measuresFor } from "./measures.js";
import * as statistics from "./statistics.js";
import type { Estimate, Proportion } from "./statistics.js";
import { type LogTally, SetTally, STRUCTURED } from "./tally.js";

/** Data is too little while it cannot rule out a rate this much higher. */
export const MARGIN = 0.05;

/** `measured` is for a single log, which has nothing to rise from. */
export type Verdict = "rise" | "too little data" | "within chance" | "measured";

export interface Rate {
  id: string;
  label: string;
  /** Part of normal operation, unless it rises. */
  routine: boolean;
  /** One for each log; null where it has no request that the rate is about. */
  logs: ((Proportion & Estimate) | null)[];
  difference: Estimate | null;
  /** Corrected for the number of rates tested. Null where no test was made. */
  p: number | null;
  verdict: Verdict;
}

/** A mean over replies. */
export interface TokenUse {
  label: string;
  logs: ({ replies: number; mean: number; interval: Estimate | null } | null)[];
  ratio: Estimate | null;
}

export interface ToolSet {
  /** In the structured set, the tools that it replaces. */
  tools: string[];
  /** The requests that ask for structured output and have no tools. */
  structured: boolean;
  /** `unfinished` counts rate limits, server and connection errors and aborts. */
  logs: { requests: number; unfinished: number; models: string[] }[];
  rates: Rate[];
  tokens: TokenUse[];
  /** In US dollars at list prices. Null for a log in which some reply has no known price. */
  cost: TokenUse;
  /** Likely causes, those of a rise first. Backticks mark code. */
  causes: string[];
  verdict: Verdict;
}

export interface Comparison {
  version: 1;
  logs: { file: string; requests: number; skippedLines: number }[];
  /** How many rates the correction covers. */
  tests: number;
  /** Those with a rise first, then the busiest. */
  sets: ToolSet[];
}

const CALL_CAME =
  "The call came every time. If its effect is missing, the loop or the code that reads the reply is at fault.";
const GONE = "These tools are not in the later log. If their feature still runs, the tools are not being sent.";
const NONE_SENT = "Tools not sent. If these requests should call one, check that `tools` is an array and reaches them.";

function rateOf({ id, label, routine = false }: Measure, counts: Proportion[]): Rate {
  const logs = counts.map((count) => (count.of > 0 ? { ...count, ...statistics.rateInterval(count) } : null));
  const [before, after] = logs;
  const difference = before && after ? statistics.differenceInterval(before, after) : null;
  const single = logs.length === 1;
  const doubt = single ? before && before.high - before.value : difference?.high;
  const certain = single ? "measured" : "within chance";
  const verdict = (doubt ?? Infinity) > MARGIN ? "too little data" : certain;
  return { id, label, routine, logs, difference, p: null, verdict };
}

/** Marks the rises, testing all rates as one family. Returns its size. */
function testTogether(rates: readonly Rate[]): number {
  const tests = rates.flatMap((rate) => {
    const [before, after] = rate.logs;
    if (!before || !after || !statistics.canShowRise(before, after)) return [];
    return [{ rate, p: statistics.riseProbability(before, after) }];
  });
  const corrected = statistics.holm(tests.map((test) => test.p));
  for (const [index, { rate }] of tests.entries()) {
    rate.p = corrected[index] ?? 1;
    if (rate.p <= statistics.ALPHA) rate.verdict = "rise";
  }
  return tests.length;
}

function tokenUse(label: string, moments: statistics.Moments[]): TokenUse {
  const [before, after] = moments;
  return {
    label,
    logs: moments.map((log) =>
      log.count > 0 ? { replies: log.count, mean: log.mean, interval: statistics.meanInterval(log) } : null,
    ),
    ratio: before && after ? statistics.ratioInterval(before, after) : null,
  };
}

interface Draft {
  structured: boolean;
  tools: string[];
  tallies: SetTally[];
  rows: { measure: Measure; rate: Rate }[];
}

function draft(key: string, logs: readonly LogTally[]): Draft {
  const structured = key === STRUCTURED;
  const sides = logs.map((log) => ({ log, set: log.sets.get(key) ?? new SetTally() }));
  const tallies = sides.map(({ set }) => set);
  const tools = structured ? tallies.flatMap(({ replaced }) => [...replaced]).sort() : (JSON.parse(key) as string[]);
  const rows = measuresFor(structured || tools.length > 0, tallies).map((measure) => {
    const counts = sides.map(({ set, log }) => measure.of(set, log));
    return { measure, rate: rateOf(measure, counts) };
  });
  return { structured, tools, tallies, rows };
}

/** What explains the rises, or failing those, the failures in the latest log. */
function likelyCauses({ structured, tools, tallies, rows }: Draft): string[] {
  const risen = rows.filter(({ rate }) => rate.verdict === "rise");
  const present = rows.filter(({ rate }) => !rate.routine && rate.logs.at(-1)?.count);
  const causes = new Set((risen.length > 0 ? risen : present).map(({ measure }) => measure.cause));
  if (causes.size > 0) return [...causes];
  if (structured) return [];
  const latest = tallies.at(-1);
  if (tools.length === 0) return latest?.requests ? [NONE_SENT] : [];
  if (!latest?.requests) return [GONE];
  return latest.opening.of > 0 ? [CALL_CAME] : [];
}

const BY_URGENCY: readonly Verdict[] = ["rise", "too little data", "within chance", "measured"];

function finish(set: Draft): ToolSet {
  const { structured, tools, tallies, rows } = set;
  const rates = rows.map(({ rate }) => rate);
  return {
    tools,
    structured,
    logs: tallies.map(({ requests, replies, failures, models }) => ({
      requests,
      unfinished: requests - replies - failures.rejected,
      models: [...models].sort(([, a], [, b]) => b - a).map(([model]) => model),
    })),
    rates,
    tokens: (["input", "output"] as const).map((side) =>
      tokenUse(
        `Mean ${side} tokens`,
        tallies.map((tally) => tally[side]),
      ),
    ),
    cost: tokenUse(
      "Cost per request",
      tallies.map(({ cost, unpriced }) => (unpriced > 0 ? new statistics.Moments() : cost)),
    ),
    causes: likelyCauses(set),
    verdict: BY_URGENCY.find((verdict) => rates.some((rate) => rate.verdict === verdict)) ?? "measured",
  };
}

export function hasRise({ verdict }: ToolSet): boolean {
  return verdict === "rise";
}

export function compareLogs(logs: readonly LogTally[]): Comparison {
  const keys = [...new Set(logs.flatMap((log) => [...log.sets.keys()]))].sort();
  const drafts = keys.map((key) => draft(key, logs));
  const tests = testTogether(drafts.flatMap(({ rows }) => rows.map(({ rate }) => rate)));
  const traffic = (set: ToolSet): number => set.logs.reduce((sum, log) => sum + log.requests, 0);
  return {
    version: 1,
    logs: logs.map(({ file, requests, skippedLines }) => ({ file, requests, skippedLines })),
    tests,
    sets: drafts.map(finish).sort((a, b) => Number(hasRise(b)) - Number(hasRise(a)) || traffic(b) - traffic(a)),
  };
}
