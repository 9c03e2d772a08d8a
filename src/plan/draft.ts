/** Puts every request to the proof until no further one is held. */
import { holdOf } from "../dialects/hold.js";
import { TOO_TANGLED } from "../flow/allowance.js";
import { messageOf } from "../model/errors.js";
import { allowanceOf } from "../requests/allowance.js";
import { RULES } from "../rules/index.js";
import type { Board } from "./board.js";
import { keepTranslatedDemands } from "./forcing/translate.js";
import type { Job } from "./job.js";
import { prove } from "./proof/prove.js";
import { contentIndex } from "./replies/content-index.js";
import { keepToolsBesideGuards } from "./structured/index.js";

function draft(job: Job, board: Board): void {
  const verdict = prove(job, board);
  if (Array.isArray(verdict)) return;
  job.proven = verdict;
  addRemarks(job);
}

function addRemarks({ request, intent, status, notes }: Job): void {
  notes.push(...RULES.flatMap(({ remark }) => remark?.(request, { intent, isHeld: status === "held" }) ?? []));
}

/** A shape that trips a rule costs its own request, not the whole run. */
function draftOrHold(job: Job, board: Board): void {
  try {
    allowanceOf(job.request.sink).charge(() => draft(job, board));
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
    changed ||= keepToolsBesideGuards(board) || keepTranslatedDemands(board);
  }
  for (const job of board.jobs.filter(({ status }) => status === "held")) {
    job.clearDraft();
    addRemarks(job);
    if (!job.request.dialect.framework) contentIndex(job, board);
  }
}
