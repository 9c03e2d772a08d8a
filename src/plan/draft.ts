/** Runs the rules over all requests until no further one is held. */
import { holdOf, type Hold } from "../dialects/hold.js";
import { TOO_TANGLED } from "../flow/budget.js";
import { messageOf } from "../model/errors.js";
import { allowanceOf } from "../requests/allowance.js";
import type { Board } from "./board.js";
import { explainKeptForcing, forcedToolChoice } from "./forcing/unforce.js";
import { explainKeptModel, model } from "./ids/move-id.js";
import type { Job } from "./job.js";
import { placeChanges } from "./place/index.js";
import { outsideUseOf } from "./place/outside-uses.js";
import { proveBody } from "./proof/body.js";
import { unreadFiles } from "./proof/files.js";
import { invalidToday } from "./proof/invalid-today.js";
import { contentIndex } from "./replies/content-index.js";
import { replay } from "./replies/replay.js";
import { sdkVersion } from "./sdk-version.js";
import { removeStaleCasts } from "./stale-casts.js";
import { strictTool } from "./strict/strict-tool.js";
import { conversionFor, convert, keepToolsBesideGuards } from "./structured/index.js";

function draft(job: Job, board: Board): void {
  const { aim, request } = job;
  job.clearDraft();
  const conversion = conversionFor(job, board);
  if (aim) {
    for (const hold of proveBody(request, aim, board)) job.hold(hold);
    model(job, aim, board);
    if (!request.dialect.framework && !conversion) forcedToolChoice(job, aim, board);
    placeChanges(job, board);
    if (conversion) convert(job, conversion, board);
  } else {
    explainKeptModel(job);
  }
  explainKeptForcing(job);
  if (request.id !== undefined && !request.model) return;
  if (!request.dialect.framework) draftMessages(job, board);

  if (aim) unreadFiles(job, board);

  const obstacles = obstaclesTo(job, board);
  if (aim) job.holds.push(...obstacles.slice(0, 1), ...sharedOutside(job, board));
  else if (obstacles.length > 0) job.clearDraft();
  if (board.options.unsafe && job.holds.every(({ firm }) => !firm)) overrideHolds(job);
}

function obstaclesTo({ edits, textEdits }: Job, board: Board): Hold[] {
  const inText = textEdits.map(({ rule, edit }) => ({ rule, edit: { at: { path: edit.path, offset: edit.start } } }));
  return [...edits, ...inText].flatMap(({ rule, edit }) => board.obstacleTo(rule, edit) ?? []);
}

/** Under `--unsafe`, each hold becomes a review item with a marker. */
function overrideHolds(job: Job): void {
  for (const { rule, at, reason, step, ifUnsafe } of job.holds.splice(0)) {
    const marker = ifUnsafe?.message ?? `Migrated under --unsafe. ${reason}`;
    job.review(ifUnsafe?.rule ?? rule, at, ifUnsafe ? marker : `${marker} ${step}`, marker);
  }
}

/** What a framework would do by itself: the SDK's types, the readers of the reply, and the tools. */
function draftMessages(job: Job, board: Board): void {
  if (job.aim) {
    sdkVersion(job, board);
    replay(job, job.aim, board);
  }
  removeStaleCasts(job);
  if (job.hasFormat) return;
  contentIndex(job, board);
  strictTool(job, board);
}

/** An edit to a request's settings must not reach another provider's request. */
function sharedOutside({ edits }: Job, board: Board): Hold[] {
  for (const { rule, edit } of edits) {
    const use = /^(sampling|thinking|forced-tool-choice)$/.test(rule) ? outsideUseOf(edit.at, board) : undefined;
    if (!use) continue;
    return [holdOf("shared-with-unfollowed", edit.at, { file: board.fileOf(use) }, rule)];
  }
  return [];
}

/** A shape that trips a rule costs its own request, not the whole run. */
function draftOrHold(job: Job, board: Board): void {
  try {
    allowanceOf(job.request.sink).charge(() => draft(job, board), job.status === "active");
  } catch (error) {
    const { call } = job.request.sink;
    job.hold(
      error === TOO_TANGLED ? holdOf("too-tangled", call, {}) : holdOf("crash", call, { error: messageOf(error) }),
    );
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
    changed ||= keepToolsBesideGuards(board);
  }
  for (const job of board.jobs.filter(({ status }) => status === "held")) {
    job.clearDraft();
    job.notes.push(...invalidToday(job.request));
    if (!job.request.dialect.framework) contentIndex(job, board);
  }
}
