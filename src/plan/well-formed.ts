/** Edits must not clash, and must leave each file parsable. */
import { holdOf } from "../dialects/hold.js";
import { stillParses } from "../edits/parses.js";
import type { FileChange } from "../model/result.js";
import { sourceOf } from "../syntax/source.js";
import type { Board } from "./board.js";
import { editsOfJobs, renderChanges } from "./changes.js";
import type { Job } from "./job.js";

/** The changes if they are well formed; else it holds the requests at fault, and the plan must be drafted again. */
export function checkedChanges(board: Board): FileChange[] | undefined {
  const edits = editsOfJobs(board);
  const { changes, conflicts } = renderChanges(board, edits);
  const splicesByPath = new Map(changes.map(({ path, splices }) => [path, splices]));
  const sources = new Set(edits.code.map(({ at }) => sourceOf(at)));
  const broken = new Set([...sources].filter((source) => !stillParses(source, splicesByPath.get(source.path) ?? [])));
  const clashing = new Set(conflicts);

  const fails = (job: Job): boolean =>
    job.edits.some(({ edit: { at } }) => broken.has(sourceOf(at)) || clashing.has(at));
  const failed = board.jobs.filter(fails);
  for (const job of failed) {
    job.status = "held";
    job.hold(holdOf("edits-clash", job.request.outermostCall, {}));
  }
  return failed.length > 0 ? undefined : changes;
}
