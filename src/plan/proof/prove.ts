/** The one safety gate. No edit of a request is written unless it comes out of `prove`. */
import type { Hold } from "../../dialects/hold.js";
import type { Intent } from "../../dialects/intent.js";
import type { Board } from "../board.js";
import { model } from "../ids/move-id.js";
import type { Job } from "../job.js";
import { proveBody } from "./body.js";
import { proveCallers } from "./files.js";
import { obstaclesTo, proveReach } from "./reach.js";
import { mendAround, proveReply, proveSettings } from "./steps.js";

/** Drafts the edits that it takes to be true, or holds the request. Each sees the drafts of those before it. */
type Proof = (job: Job, intent: Intent, board: Board) => void;

const PROOFS: readonly Proof[] = [
  proveBody, // Every field that can be sent is known, and no rule objects.
  model, // Every look-up and comparison of the id comes out right.
  proveSettings, // Each change has a place that suits all who share it.
  proveReply, // Every reader copes with the blocks that can now come.
  proveCallers, // Every file that may use what changes was read.
  proveReach, // Each edit may be written, and reaches no other provider.
];

/** The class stays in this file, and its private member keeps a look-alike from passing for one. */
class Proven {
  private readonly draft: Pick<Job, "edits" | "textEdits">;

  constructor({ edits, textEdits }: Job) {
    this.draft = { edits: [...edits], textEdits: [...textEdits] };
  }

  get edits(): Readonly<Job["edits"]> {
    return this.draft.edits;
  }

  get textEdits(): Readonly<Job["textEdits"]> {
    return this.draft.textEdits;
  }
}
export type { Proven };

/** The job has the request and its target; the board knows who shares their code. */
export function prove(job: Job, board: Board): Proven | Hold[] {
  job.clearDraft();
  const { aim } = job;
  // A request that needs another target has nothing to learn from the proofs for this one.
  const isMoot = (): boolean => !board.options.unsafe && job.holds.some(({ code }) => code === "ids-merge");
  if (!aim) draftInPlace(job, board);
  for (const proof of PROOFS) if (aim && !isMoot()) proof(job, aim, board);
  if (board.options.unsafe && job.holds.every(({ firm }) => !firm)) waiveHolds(job);
  return job.holds.length > 0 ? job.holds : new Proven(job);
}

/** A request that stays where it is gets only what mends it there, and does without if that is not allowed. */
function draftInPlace(job: Job, board: Board): void {
  const { id, model: known } = job.request;
  if (id !== undefined && !known) return;
  mendAround(job, board);
  if (obstaclesTo(job, board).length > 0) job.clearDraft();
}

/** Under `--unsafe`, each hold becomes a review item with a marker. */
function waiveHolds(job: Job): void {
  for (const { rule, at, reason, step, ifUnsafe } of job.holds.splice(0)) {
    const marker = ifUnsafe?.message ?? `Migrated under --unsafe. ${reason}`;
    job.review(ifUnsafe?.rule ?? rule, at, ifUnsafe ? marker : `${marker} ${step}`, marker);
  }
}
