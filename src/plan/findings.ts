/** From notes and holds to the findings and request records of a result. */
import type { Hold } from "../dialects/hold.js";
import type { Note } from "../dialects/note.js";
import type { Workspace } from "../files/workspace.js";
import { remember } from "../model/remember.js";
import type { Finding, RequestRecord, RequestState } from "../model/result.js";
import { spotOf } from "../syntax/place.js";
import { sourceOf } from "../syntax/source.js";
import type { Board } from "./board.js";
import type { Job } from "./job.js";
import { Locator } from "./locator.js";
import { holdMarker } from "./markers.js";
import { settingsOf } from "./migrated-body.js";
import { suitsStructuredOutput } from "./structured/index.js";

export interface Entry extends Note {
  /** The requests that it holds, if it is a root cause. */
  held?: { hold: Hold; jobs: Set<Job> };
  cause?: Entry;
  retired?: boolean;
}

export function stateOf({ status, intent, edits, textEdits }: Job): RequestState {
  if (status === "held" || status === "ignored") return status;
  if (edits.length + textEdits.length === 0) return "unchanged";
  return intent && (intent.runtime || (intent.newId === undefined && intent.suits[0] !== intent.goal))
    ? "prepared"
    : "migrated";
}

export function isInScope({ request }: Job, workspace: Workspace): boolean {
  return request.levels.some(({ call }) => workspace.includes(sourceOf(call).path));
}

/** All that is worth saying, once each, without what is ignored, skipped or outside the given paths. */
export function collectEntries(board: Board, others: readonly Note[]): Entry[] {
  const { workspace } = board.project;
  const entries = new Map<string, Entry>();
  const add = (entry: Entry): Entry => {
    const { path, offset } = spotOf(entry.at);
    return remember(entries, `${path}\0${offset}\0${entry.rule}\0${entry.status}\0${entry.message}`, () => entry);
  };
  const isWanted = ({ rule, at }: Note): boolean => board.runs(rule) && !board.isIgnored(at, rule);

  for (const job of board.jobs) {
    const retired = job.request.isRetired;
    const inScope = isInScope(job, workspace);
    if (!inScope && job.edits.length === 0) continue;
    for (const note of job.notes.filter(isWanted)) add({ ...note, retired: retired && note.rule === "model" });
    const causes = (job.status === "held" ? job.holds : []).map((hold) => {
      const { rule, at, reason, remedy } = hold;
      const isChosen = hold.chosen === true || board.isIgnored(at, rule);
      const marker = isChosen ? undefined : holdMarker(remedy);
      const entry = add({
        rule,
        at,
        status: isChosen ? "hint" : "review",
        message: `${reason} ${remedy}`,
        marker,
        retired,
      });
      (entry.held ??= { hold, jobs: new Set() }).jobs.add(job);
      return entry;
    });
    const cause = causes.find(({ status }) => status === "review") ?? causes[0];
    // Where the cause lies outside the given paths, that is the one place to act.
    const status = cause && workspace.isWritable(spotOf(cause.at).path) ? cause.status : "hint";
    if (cause)
      for (const note of consequences(job, { ...cause, status }).filter(isWanted)) add({ ...note, cause, retired });
  }
  const isReported = (note: Note): boolean =>
    note.rule === "leftover-reference" || workspace.includes(spotOf(note.at).path);
  others.filter((note) => isWanted(note) && isReported(note)).forEach(add);

  // Advice about a place that another request has had fixed would only confuse.
  const placeOf = ({ at, rule }: Entry): string => `${Object.values(spotOf(at)).join()} ${rule}`;
  const settled = new Set([...entries.values()].filter(({ status }) => status !== "hint").map(placeOf));
  return [...entries.values()].filter((entry) => entry.status !== "hint" || entry.held || !settled.has(placeOf(entry)));
}

function consequences({ request, intent }: Job, { status, at: causeAt, rule: causeRule, message: why }: Entry): Note[] {
  const model = request.id ?? "its model";
  const state = request.isRetired ? `${model}, which is retired, so it fails` : model;
  const forced = (intent?.unforce ? request.forcings : []).map(({ value }) => value.node);
  const notes: Note[] = forced.map((at) => ({
    rule: "forced-tool-choice",
    status,
    at,
    message: `Held on ${state}. It still forces a tool, which is a 400 on ${intent?.goal.id}.`,
  }));
  const at = request.outermostCall;
  const all: Note[] =
    notes.length > 0
      ? notes
      : [{ rule: "model", status, at, message: `Held on ${state}, by a cause elsewhere: ${why}` }];
  return all.filter((note) => note.at !== causeAt || note.rule !== causeRule);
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
        (a.file === b.file ? 0 : a.file < b.file ? -1 : 1) ||
        a.spot.offset - b.spot.offset ||
        STATUS_ORDER.indexOf(a.entry.status) - STATUS_ORDER.indexOf(b.entry.status),
    );
  const indexOf = new Map(located.map(({ entry }, index) => [entry, index]));
  const causesByJob = new Map<Job, number[]>();
  const findings = located.map(({ entry, spot, file, line, column }, index): Finding => {
    const { rule, status, message, held, cause } = entry;
    for (const job of held?.jobs ?? []) remember(causesByJob, job, () => []).push(index);
    return {
      rule,
      status,
      file,
      line,
      column,
      message,
      // Config and env files hold secrets.
      ...(sources.has(spot.path) && { excerpt: locator.excerpt(spot.path, line) }),
      ...(held && {
        holds: { requests: distinct(held.jobs).length, reason: held.hold.reason, remedy: held.hold.remedy },
      }),
      ...(cause && { cause: indexOf.get(cause) }),
    };
  });
  const isListed = (job: Job): boolean =>
    (isInScope(job, workspace) || job.edits.length > 0) &&
    (job.request.id === undefined || /claude/i.test(job.request.id));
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
