/** For people, findings that say the same thing are one topic with several places. */

import { likewise, withoutIds } from "../model/likewise.js";
import type { Finding, RequestRecord } from "../model/result.js";
import { groupBy, type Digest, type Task } from "./digest.js";

/** `finding` is the first of `places`. */
export interface Topic extends Task {
  places: [Finding, ...Finding[]];
  /** How many requests it holds. */
  held: number;
}

function sayingOf({ rule, status, message, holds }: Finding): string {
  const said = holds ? `${holds.reason} ${holds.remedy}` : message;
  return [rule, status, status === "fixed" ? said : withoutIds(said)].join("\0");
}

/** The first finding, worded so that it stands for all. */
function speakerOf(group: readonly [Finding, ...Finding[]]): Finding {
  const [first] = group;
  const others = likewise(group.map(({ message }) => message));
  const holds = first.holds && { ...first.holds, reason: first.holds.reason + others };
  return { ...first, message: first.message + others, holds };
}

export function alike(findings: readonly Finding[]): [Finding, ...Finding[]][] {
  return [...groupBy(findings, sayingOf).values()].map((group) => [speakerOf(group), ...group.slice(1)]);
}

/** How many things a person has to decide or do. */
export function reviewCount({ causes, reviews }: Digest): number {
  return new Set([...causes, ...reviews].map(({ finding }) => sayingOf(finding))).size;
}

export function topicsOf(tasks: readonly Task[]): Topic[] {
  return [...groupBy(tasks, ({ finding }) => sayingOf(finding)).values()].map((group) => {
    const [first, ...rest] = group;
    const others = rest.map((task) => task.finding);
    const finding = speakerOf([first.finding, ...others]);
    const requests: RequestRecord[] = [...new Set(group.flatMap((task) => task.requests))];
    return {
      finding,
      places: [finding, ...others],
      followers: group.flatMap((task) => task.followers),
      requests,
      held: Math.max(requests.length, finding.holds?.requests ?? 0),
    };
  });
}
