/** From entries to the findings and request records of a result. */
import { likewise } from "../model/likewise.js";
import { remember } from "../model/remember.js";
import type { Finding, RequestRecord, RequestState } from "../model/result.js";
import { spotOf } from "../syntax/place.js";
import type { Board } from "./board.js";
import { isInScope, type Entry } from "./entries.js";
import type { Job } from "./job.js";
import { Locator } from "./locator.js";
import { settingsOf } from "./migrated-body.js";
import { suitsStructuredOutput } from "./structured/index.js";

export function stateOf({ status, intent, edits, textEdits }: Job): RequestState {
  if (status === "held" || status === "ignored") return status;
  if (edits.length + textEdits.length === 0) return "unchanged";
  return intent && (intent.runtime || (intent.newId === undefined && intent.suits[0] !== intent.goal))
    ? "prepared"
    : "migrated";
}

/** Routes that differ only inside a wrapper, as its retries do, count as one request. */
export function distinct(jobs: Iterable<Job>): Job[] {
  const keyOf = (job: Job): string => {
    const { outermostCall, id, forcings } = job.request;
    return [...Object.values(spotOf(outermostCall)), outermostCall.end, id, stateOf(job), forcings.length].join();
  };
  return [...new Map([...jobs].map((job) => [keyOf(job), job])).values()];
}

const STATUS_ORDER = ["fixed", "review", "hint"];

export function toFindings(
  board: Board,
  entries: readonly Entry[],
): { findings: Finding[]; requests: RequestRecord[] } {
  const { workspace } = board.project;
  const locator = new Locator(workspace);
  const sources = new Set(workspace.sources);
  const located = entries
    .map((entry) => ({ entry, spot: spotOf(entry.at), ...locator.locate(spotOf(entry.at)) }))
    .sort(
      (a, b) =>
        Number(b.entry.retired ?? false) - Number(a.entry.retired ?? false) ||
        Number(a.file > b.file) - Number(a.file < b.file) ||
        a.spot.offset - b.spot.offset ||
        STATUS_ORDER.indexOf(a.entry.status) - STATUS_ORDER.indexOf(b.entry.status),
    );
  const indexOf = new Map(located.map(({ entry }, index) => [entry, index]));
  const causesByJob = new Map<Job, number[]>();
  const findings = located.map(({ entry, spot, file, line, column }, index): Finding => {
    const { rule, status, message, held, cause, sayings = [] } = entry;
    const others = likewise([...sayings]);
    for (const job of held?.jobs ?? []) remember(causesByJob, job, () => []).push(index);
    return {
      rule,
      status,
      file,
      line,
      column,
      message: message + others,
      // Config and env files hold secrets.
      ...(sources.has(spot.path) && { excerpt: locator.excerpt(spot.path, line) }),
      ...(held && {
        holds: { requests: distinct(held.jobs).length, reason: held.hold.reason + others, remedy: held.hold.remedy },
      }),
      ...(cause && { cause: indexOf.get(cause) }),
    };
  });
  const isListed = (job: Job): boolean =>
    (isInScope(job, workspace) || job.edits.length > 0) && !job.request.isOtherProviders;
  const requests = distinct(board.jobs.filter(isListed)).map((job): RequestRecord => {
    const { request } = job;
    const settings = board.options.settings ? settingsOf(job) : undefined;
    return {
      ...locator.locate(spotOf(request.outermostCall)),
      transport: request.sink.transport,
      platform: request.platform,
      state: stateOf(job),
      from: request.id ?? null,
      to: job.finalId ?? null,
      retired: request.isRetired,
      forced: request.forcings.length > 0,
      ...(suitsStructuredOutput(job, board) && { suitsStructuredOutput: true }),
      causes: causesByJob.get(job) ?? [],
      ...(settings && { settings }),
    };
  });
  return { findings, requests };
}
