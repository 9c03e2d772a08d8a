/** All that is worth saying, once each, without what is ignored, skipped or outside the given paths. */
import type { Hold } from "../dialects/hold.js";
import type { Note } from "../dialects/note.js";
import { lineStart } from "../edits/style.js";
import type { Workspace } from "../files/workspace.js";
import { withoutIds } from "../model/likewise.js";
import { remember } from "../model/remember.js";
import { spotOf } from "../syntax/place.js";
import { sourceOf } from "../syntax/source.js";
import type { Board } from "./board.js";
import type { Job } from "./job.js";
import { holdMarker } from "./markers.js";

export interface Entry extends Note {
  /** The requests that it holds, if it is a root cause. */
  held?: { hold: Hold; jobs: Set<Job> };
  cause?: Entry;
  retired?: boolean;
  /** Its message, and those that say the same of other models on its line. */
  sayings?: Set<string>;
}

export function isInScope({ request }: Job, workspace: Workspace): boolean {
  return request.levels.some(({ call }) => workspace.includes(sourceOf(call).path));
}

export function collectEntries(board: Board, others: readonly Note[]): Entry[] {
  const entries = new Entries(board);
  for (const job of board.jobs) entries.addJob(job);
  for (const note of others) entries.addNote(note);
  return withoutSettledHints(withoutRepeats(entries.all, board));
}

class Entries {
  private readonly byKey = new Map<string, Entry>();
  private readonly workspace: Workspace;

  constructor(private readonly board: Board) {
    this.workspace = board.project.workspace;
  }

  get all(): Entry[] {
    return [...this.byKey.values()];
  }

  addNote(note: Note): void {
    const isReported = note.rule === "leftover-reference" || this.workspace.includes(spotOf(note.at).path);
    if (isReported) this.addIfWanted(note);
  }

  addJob(job: Job): void {
    if (!isInScope(job, this.workspace) && job.edits.length === 0) return;
    const retired = job.request.isRetired;
    for (const note of job.notes) this.addIfWanted({ ...note, retired: retired && note.rule === "model" });
    const causes = job.status === "held" ? job.holds.map((hold) => this.addCause(job, hold)) : [];
    const cause = causes.find(({ status }) => status === "review") ?? causes[0];
    if (!cause) return;
    const followers = this.followersOf(job, cause).filter(({ at, rule }) => at !== cause.at || rule !== cause.rule);
    for (const note of followers) this.addIfWanted({ ...note, cause, retired });
  }

  private addCause(job: Job, hold: Hold): Entry {
    const { rule, at, reason, remedy } = hold;
    const isChosen = hold.chosen === true || this.board.isIgnored(at, rule);
    const entry = this.add({
      rule,
      at,
      status: isChosen ? "hint" : "review",
      message: `${reason} ${remedy}`,
      marker: isChosen ? undefined : holdMarker(remedy),
      retired: job.request.isRetired,
    });
    (entry.held ??= { hold, jobs: new Set() }).jobs.add(job);
    return entry;
  }

  /** Where the held request stands: at each choice that still forces a tool, or else at its call. */
  private followersOf({ request, intent }: Job, cause: Entry): Note[] {
    const model = request.id ?? "its model";
    const held = `Held on ${request.isRetired ? `${model}, which is retired, so it fails` : model}`;
    if (!intent?.unforce) {
      const message = `${held}, by a cause elsewhere: ${cause.message}`;
      return [{ rule: "model", status: "hint", at: request.outermostCall, message }];
    }
    // Where the cause lies outside the given paths, that is the one place to act.
    const status = this.workspace.isWritable(spotOf(cause.at).path) ? cause.status : "hint";
    const message = `${held}. It still forces a tool, which is a 400 on ${intent.goal.id}.`;
    return request.forcings.map(({ value }) => ({ rule: "forced-tool-choice", status, at: value.node, message }));
  }

  private addIfWanted(entry: Entry): void {
    if (this.board.runs(entry.rule) && !this.board.isIgnored(entry.at, entry.rule)) this.add(entry);
  }

  private add(entry: Entry): Entry {
    const known = remember(this.byKey, this.keyOf(entry), () => entry);
    known.retired ||= entry.retired;
    (known.sayings ??= new Set()).add(entry.message);
    return known;
  }

  /** What a person must do on one line is one thing, however many models it concerns. */
  private keyOf({ at, rule, status, message, cause }: Entry): string {
    const { path, offset } = spotOf(at);
    if (status !== "review" || cause) return [path, offset, rule, status, message].join("\0");
    return [path, lineStart(this.workspace.text(path) ?? "", offset), rule, withoutIds(message)].join("\0");
  }
}

/** A variable that many places read is one thing to set. It is said where its default moves, or else first. */
function withoutRepeats(entries: readonly Entry[], { project }: Board): Entry[] {
  const pathOf = ({ at }: Entry): string => spotOf(at).path;
  const moved = new Set(entries.filter(({ rule, status }) => rule === "model" && status === "fixed").map(pathOf));
  const rank = (entry: Entry): number => Number(!moved.has(pathOf(entry))) + 2 * Number(project.isTest(pathOf(entry)));
  const ranked = entries
    .filter(({ marksOnce }) => marksOnce)
    .sort((a, b) => rank(a) - rank(b) || spotOf(a.at).offset - spotOf(b.at).offset);
  const bestByMarker = new Map<string | undefined, Entry>();
  for (const entry of ranked) remember(bestByMarker, entry.marker, () => entry);
  return entries.filter((entry) => !entry.marksOnce || bestByMarker.get(entry.marker) === entry);
}

/** Advice about a place that another request has had fixed would only confuse. */
function withoutSettledHints(entries: readonly Entry[]): Entry[] {
  const placeOf = ({ at, rule }: Entry): string => `${Object.values(spotOf(at)).join()} ${rule}`;
  const settled = new Set(entries.filter(({ status }) => status !== "hint").map(placeOf));
  return entries.filter((entry) => entry.status !== "hint" || entry.held || !settled.has(placeOf(entry)));
}
