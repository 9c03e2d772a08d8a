/** For people, findings that say the same thing are one topic with several places. */

import type { Finding, RequestRecord } from "../model/result.js";
import { groupBy, type Task } from "./digest.js";

/** `finding` is the first of `places`. */
export interface Topic extends Task {
  places: [Finding, ...Finding[]];
  /** How many requests it holds. */
  held: number;
}

function sayingOf({ rule, status, message, holds }: Finding): string {
  return JSON.stringify([rule, status, holds ? [holds.reason, holds.remedy] : message]);
}

export function alike(findings: readonly Finding[]): [Finding, ...Finding[]][] {
  return [...groupBy(findings, sayingOf).values()];
}

export function topicsOf(tasks: readonly Task[]): Topic[] {
  return [...groupBy(tasks, ({ finding }) => sayingOf(finding)).values()].map((group) => {
    const [{ finding }, ...others] = group;
    const requests: RequestRecord[] = [...new Set(group.flatMap((task) => task.requests))];
    return {
      finding,
      places: [finding, ...others.map((task) => task.finding)],
      followers: group.flatMap((task) => task.followers),
      requests,
      held: Math.max(requests.length, finding.holds?.requests ?? 0),
    };
  });
}
