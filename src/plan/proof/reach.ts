/** A request's edits must be allowed where they stand, and must reach no request that was not followed. */
import { holdOf, type Hold } from "../../dialects/hold.js";
import type { Intent } from "../../dialects/intent.js";
import type { Board } from "../board.js";
import type { Job } from "../job.js";
import { outsideUseOf, validatorOf } from "../place/outside-uses.js";

export function proveReach(job: Job, _: Intent, board: Board): void {
  job.holds.push(...obstaclesTo(job, board).slice(0, 1), ...sharedOutside(job, board));
}

export function obstaclesTo({ edits, textEdits }: Job, board: Board): Hold[] {
  const inText = textEdits.map(({ rule, edit }) => ({ rule, edit: { at: { path: edit.path, offset: edit.start } } }));
  return [...edits, ...inText].flatMap(({ rule, edit }) => board.obstacleTo(rule, edit) ?? []);
}

/** An edit to a request's settings must not reach another provider's request, nor a schema that may reject it. */
function sharedOutside({ edits }: Job, board: Board): Hold[] {
  for (const { rule, edit } of edits) {
    if (!/^(sampling|thinking|forced-tool-choice)$/.test(rule)) continue;
    const use = outsideUseOf(edit.at, board);
    if (use) return [holdOf("shared-with-unfollowed", edit.at, { file: board.fileOf(use) }, rule)];
    const validator = validatorOf(edit.at, board);
    if (validator) return [holdOf("body-validated", validator, {}, rule)];
  }
  return [];
}
