/** A result grouped the way a reader takes it in. Every format lays out this one grouping. */

import type { Finding, RequestRecord, RequestState, Result, RuleName } from "../model/result.js";
import type { ReportContext } from "./context.js";
import { countLines, hunksOf } from "./hunks.js";

export const STATES: readonly RequestState[] = ["migrated", "prepared", "held", "unchanged", "ignored"];

/** A root cause or a `review` finding, with all that only follows from it. */
export interface Task {
  finding: Finding;
  followers: Finding[];
  /** The requests that it holds. */
  requests: RequestRecord[];
}

/** The requests that share a model before and after the run. */
export interface Move {
  from: string | null;
  to: string | null;
  retired: boolean;
  requests: number;
  states: Record<RequestState, number>;
}

export interface Digest {
  states: Record<RequestState, number>;
  /** Retired models first, then by size. */
  moves: Move[];
  /** Those that hold a request on a retired model first, then those that hold the most. */
  causes: Task[];
  /** Root causes that the user chose, with an ignore comment or a flag. They need no review. */
  accepted: Task[];
  /** The tasks that hold nothing. */
  reviews: Task[];
  fixed: Finding[];
  /** The rarest rule first, so that a hundred hints of one kind bury none of another. */
  hints: Finding[];
  added: number;
  removed: number;
}

export function groupBy<T, K>(items: readonly T[], keyOf: (item: T) => K): Map<K, [T, ...T[]]> {
  const groups = new Map<K, [T, ...T[]]>();
  for (const item of items) {
    const key = keyOf(item);
    const group = groups.get(key);
    if (group) group.push(item);
    else groups.set(key, [item]);
  }
  return groups;
}

/** The rule with the most findings first. */
export function byRule(findings: readonly Finding[]): [RuleName, Finding[]][] {
  return [...groupBy(findings, (finding) => finding.rule)].sort(([, a], [, b]) => b.length - a.length);
}

function countStates(requests: readonly RequestRecord[]): Record<RequestState, number> {
  const counts = { migrated: 0, prepared: 0, held: 0, unchanged: 0, ignored: 0 };
  for (const { state } of requests) counts[state]++;
  return counts;
}

function movesOf(requests: readonly RequestRecord[]): Move[] {
  return [...groupBy(requests, ({ from, to }) => JSON.stringify([from, to])).values()]
    .map((group) => {
      const { from, to, retired } = group[0];
      return { from, to, retired, requests: group.length, states: countStates(group) };
    })
    .sort((a, b) => Number(b.retired) - Number(a.retired) || b.requests - a.requests);
}

export function holdsRetired(task: Task): boolean {
  return task.requests.some((request) => request.retired);
}

export function digestOf({ findings, requests, changes }: Result): Digest {
  const tasks = new Map<number, Task>();
  findings.forEach((finding, index) => {
    const standsAlone = finding.status === "review" && !findings[finding.cause ?? -1]?.holds;
    if (finding.holds || standsAlone) tasks.set(index, { finding, followers: [], requests: [] });
  });
  const loose: Finding[] = [];
  findings.forEach((finding, index) => {
    if (!tasks.has(index)) (tasks.get(finding.cause ?? -1)?.followers ?? loose).push(finding);
  });
  for (const request of requests) for (const cause of request.causes) tasks.get(cause)?.requests.push(request);

  const held = (task: Task): number => task.finding.holds?.requests ?? 0;
  const holds = [...tasks.values()]
    .filter((task) => task.finding.holds)
    .sort((a, b) => Number(holdsRetired(b)) - Number(holdsRetired(a)) || held(b) - held(a));
  const lines = changes.flatMap(hunksOf).flat();
  return {
    states: countStates(requests),
    moves: movesOf(requests),
    causes: holds.filter((task) => task.finding.status === "review"),
    accepted: holds.filter((task) => task.finding.status !== "review"),
    reviews: [...tasks.values()].filter((task) => !task.finding.holds),
    fixed: loose.filter((finding) => finding.status === "fixed"),
    hints: byRule(loose.filter((finding) => finding.status === "hint"))
      .reverse()
      .flatMap(([, hints]) => hints),
    added: countLines(lines, "+"),
    removed: countLines(lines, "-"),
  };
}

/** What still stands in the files when the run ends, most urgent first. A write leaves no fixable finding behind. */
export function outstanding(digest: Digest, { mode }: ReportContext): Task[] {
  const rest = mode === "write" ? digest.hints : [...digest.fixed, ...digest.hints];
  return [
    ...digest.causes,
    ...digest.reviews,
    ...digest.accepted,
    ...rest.map((finding) => ({ finding, followers: [], requests: [] })),
  ];
}
