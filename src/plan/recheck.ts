/** The last line of defence: parses the edited text again and checks each migrated request against the models' facts. */
import { Project } from "../syntax/project.js";
import { sourceOf } from "../syntax/source.js";
import { remember } from "../model/remember.js";
import { countBefore } from "../model/search.js";
import { findRequests } from "../requests/find.js";
import type { Request } from "../requests/request.js";
import type { FileChange } from "../model/result.js";
import type { Board } from "./board.js";
import { editsOfJobs, renderChanges } from "./changes.js";
import { intentOf } from "./intent.js";
import type { Job } from "./job.js";

/** The changes if they check out; else it holds the requests at fault, and the plan must be drafted again. */
export function checkedChanges(board: Board): FileChange[] | undefined {
  const { changes, conflicts } = renderChanges(board, editsOfJobs(board));
  if (changes.length === 0) return changes;
  const texts = new Map(changes.map(({ path, after }) => [path, after]));
  const edited = new Project(board.project.workspace, { texts, of: board.project });
  const broken = new Set(changes.flatMap(({ path }) => (edited.source(path) ? [] : path)));
  const clashing = new Set(conflicts);
  const active = board.jobs.filter(({ status }) => status === "active");
  const invalid = broken.size > 0 ? new Set<string>() : invalidRequests(board, edited, active);
  const changeOf = new Map(changes.map((change) => [change.path, change]));

  const fails = (job: Job): boolean =>
    job.edits.some(({ edit: { at } }) => broken.has(sourceOf(at).path) || clashing.has(at)) ||
    (job.status === "active" && invalid.has(placeOf(job.request, changeOf, job.finalId)));
  const failed = board.jobs.filter(fails);
  for (const job of failed) {
    job.status = "held";
    job.hold({
      rule: job.intent?.unforce ? "forced-tool-choice" : "model",
      at: job.request.outermostCall,
      reason: "The edited code failed its check.",
      remedy: "The edits for this request clash or leave it invalid, so migrate it by hand.",
      firm: true,
    });
  }
  return failed.length > 0 ? undefined : changes;
}

function invalidRequests(board: Board, edited: Project, active: readonly Job[]): Set<string> {
  const files = new Set(
    active.flatMap(({ request: { sink } }) =>
      [sink.call, ...(sink.steps ?? []).map(({ call }) => call), ...(sink.origin ? [sink.origin] : [])].map(
        (node) => sourceOf(node).path,
      ),
    ),
  );
  const isInvalid = (request: Request): boolean => {
    const intent = intentOf(request, board.options);
    return (
      intent !== undefined &&
      (intent.unforce || intent.badThinking.length > 0 || intent.dropSampling.length > 0 || intent.newId !== undefined)
    );
  };
  const requests = board.options.unsafe ? [] : findRequests(edited, [...files]);
  return new Set(requests.filter(isInvalid).map((request) => placeOf(request, new Map(), request.id)));
}

const shiftsByChange = new WeakMap<FileChange, number[]>();

/** Identifies a request across the edit, by where the argument lists of its calls start. */
function placeOf({ levels }: Request, changes: ReadonlyMap<string, FileChange>, id: string | undefined): string {
  const places = levels.map(({ call }) => {
    const { path } = sourceOf(call);
    const change = changes.get(path);
    const offset = call.expression.end;
    return `${path}:${change ? offset + shiftBefore(change, offset) : offset}`;
  });
  return [...places, id].join();
}

function shiftBefore(change: FileChange, offset: number): number {
  const { splices } = change;
  const shifts = remember(shiftsByChange, change, () => {
    let total = 0;
    return [0, ...splices.map(({ start, end, text }) => (total += text.length - (end - start)))];
  });
  return shifts[countBefore(splices, ({ end }) => end < offset)] ?? 0;
}
