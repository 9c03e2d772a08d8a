/** Runs the rules over all requests until no further one is held. */
import { messageOf } from "../model/errors.js";
import { contentIndex } from "./replies/content-index.js";
import { explainKeptForcing, forcedToolChoice } from "./forcing/unforce.js";
import { explainKeptModel, model } from "./ids/move-id.js";
import { outsideUseOf } from "../requests/outside-uses.js";
import { provable } from "./proof/body.js";
import { replay } from "./replies/replay.js";
import { sampling } from "./settings/sampling.js";
import { sdkVersion } from "./sdk-version.js";
import { strictTool } from "./strict/strict-tool.js";
import { removeStaleCasts, thinking } from "./settings/thinking.js";
import type { Board } from "./board.js";
import { withoutRerun, type Hold, type Job } from "./job.js";

function draft(job: Job, board: Board): void {
  const { aim, request } = job;
  job.clearDraft();
  if (aim) {
    provable(job, aim);
    model(job, aim, board);
    forcedToolChoice(job, aim, board);
    sampling(job, aim, board);
    thinking(job, aim, board);
    sdkVersion(job, board);
    replay(job, aim, board);
  } else {
    explainKeptModel(job);
  }
  explainKeptForcing(job);
  if (request.id !== undefined && !request.model) return;
  removeStaleCasts(job);
  contentIndex(job, board);
  strictTool(job, board);

  const obstacles = [
    ...job.edits.flatMap(({ rule, edit }) => board.obstacleTo(rule, edit) ?? []),
    ...job.textEdits.flatMap(
      ({ rule, edit }) => board.obstacleTo(rule, { at: { path: edit.path, offset: edit.start } }) ?? [],
    ),
  ];
  if (aim) job.holds.push(...obstacles.slice(0, 1), ...sharedOutside(job, board));
  else if (obstacles.length > 0) job.clearDraft();
  if (board.options.unsafe && job.holds.every(({ firm }) => !firm)) {
    for (const { rule, at, reason, remedy, step, ifUnsafe } of job.holds.splice(0)) {
      const message = ifUnsafe?.message ?? `Migrated under --unsafe. ${reason}`;
      job.review(
        ifUnsafe?.rule ?? rule,
        at,
        ifUnsafe ? message : `${message} ${step ?? withoutRerun(remedy)}`,
        message,
      );
    }
  }
}

/** An edit to a request's settings must not reach another provider's request. */
function sharedOutside({ edits }: Job, board: Board): Hold[] {
  for (const { rule, edit } of edits) {
    const use = /^(sampling|thinking|forced-tool-choice)$/.test(rule) ? outsideUseOf(edit.at, board) : undefined;
    if (!use) continue;
    const reason = `These settings would have to change, but also go into a request in ${board.fileOf(use)} that is not followed.`;
    return [{ rule, at: edit.at, reason, remedy: "Give the Claude request settings of its own, and run again." }];
  }
  return [];
}

/** A shape that trips a rule costs its own request, not the whole run. */
function draftOrHold(job: Job, board: Board): void {
  try {
    draft(job, board);
  } catch (error) {
    const reason = `tool-migrate failed on this request (${messageOf(error)}).`;
    job.hold({
      rule: "model",
      at: job.request.sink.call,
      reason,
      remedy: "Migrate this request by hand, and report the failure.",
      firm: true,
    });
  }
}

export function draftAll(board: Board): void {
  for (let changed = true; changed;) {
    changed = false;
    board.forgetAnswers();
    const open = board.jobs.filter(({ status }) => status === "active" || status === "idle");
    for (const [index, job] of open.entries()) {
      board.options.onProgress?.("Planning edits", index, open.length);
      draftOrHold(job, board);
      if (job.holds.length > 0) changed = true;
    }
    for (const job of board.jobs) if (job.holds.length > 0) job.status = "held";
  }
  for (const job of board.jobs.filter(({ status }) => status === "held")) {
    job.clearDraft();
    contentIndex(job, board);
  }
}
