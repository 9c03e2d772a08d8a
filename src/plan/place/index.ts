/** Decides where each change goes: at the shared value if every user wants it, else at the request, else behind a test of the model. */
import type { Change, ChangeOf } from "../../dialects/change.js";
import { holdOf } from "../../dialects/hold.js";
import { isNullish } from "../../flow/values.js";
import type { Board } from "../board.js";
import { instruct, instructWith } from "../forcing/instruction.js";
import type { Job } from "../job.js";
import { raisePackages } from "../packages/raise.js";
import { Addition } from "./add.js";
import { allOf, placedAt, type Outcome } from "./outcome.js";
import { placeRemoval } from "./remove.js";
import { Replacement } from "./replace.js";
import { isForThinking, OFF_ON_ONE_MODEL, roomFor, type Room } from "./room-need.js";
import { leaveRoom } from "./room.js";
import { valuesOf, wishesOf } from "./wishes.js";

type Placeable = ChangeOf<"set" | "remove" | "edit" | "ask-for-call">;

/** The changes that come into force, each with its edits. It alters no job, so any job may ask it of another. */
function resolve(job: Job, changes: readonly Change[], board: Board): [Change, Outcome?][] {
  return changes.flatMap((change): [Change, Outcome?][] => {
    if (!isPlaceable(change)) return [[change]];
    const outcome = outcomeOf(job, change, board);
    if ("holds" in outcome) return change.otherwise ? resolve(job, change.otherwise, board) : [[change, outcome]];
    return [[change, outcome], ...resolve(job, change.kind === "set" ? (change.next ?? []) : [], board)];
  });
}

function resolved(job: Job, board: Board): [Change, Outcome?][] {
  return board.once(job, "changes", () => resolve(job, job.changes, board));
}

function changesInForce(job: Job, board: Board): Change[] {
  return job.aim ? resolved(job, board).map(([change]) => change) : [];
}

function roomOf(job: Job, board: Board): Room | undefined {
  return board.once(job, "room", () => roomFor(job, changesInForce(job, board), board));
}

export function placeChanges(job: Job, board: Board): void {
  job.thinksNow = changesInForce(job, board).some((change) => change.kind === "leave-room" && change.thinks);
  for (const [change, outcome] of resolved(job, board)) {
    if (isPlaceable(change)) record(job, change, outcome as Outcome);
    else if (change.kind === "raise") raisePackages(job, board, change);
    else if (change.kind === "effect") job.effects.push(change.message);
    else if (change.kind === "note") job.notes.push(change.note);
    else if (change.kind === "hold") job.hold(change.hold);
  }
  const room = roomOf(job, board);
  if (room) leaveRoom(job, (user) => roomOf(user, board), board);
  if (job.thinksNow && !isForThinking(room)) job.effects.push(OFF_ON_ONE_MODEL);
}

function isPlaceable(change: Change): change is Placeable {
  return ["set", "remove", "edit", "ask-for-call"].includes(change.kind);
}

function record(job: Job, change: Placeable, outcome: Outcome): void {
  if ("holds" in outcome) return outcome.holds.forEach((hold) => job.hold(hold));
  for (const { at, edits } of outcome.placed) {
    if (change.kind === "ask-for-call") job.edit("forced-tool-choice", edits);
    else job.fix(change.rule, at, change.message, edits);
  }
  if (change.kind === "set" || change.kind === "remove")
    job.noteSetting(change.key.path, change.kind === "set" ? change.value : undefined);
}

function outcomeOf(job: Job, change: Placeable, board: Board): Outcome {
  switch (change.kind) {
    case "remove":
      return placeRemoval(job, change, board);
    case "set":
      return placeValue(job, change, board);
    case "edit":
      return placeCode(change, board);
    case "ask-for-call": {
      const at = job.request.forcings[0]?.value.node ?? job.request.sink.call;
      const edits = change.sentence === undefined ? instruct(job, board) : instructWith(job, change.sentence, board);
      return edits ? placedAt(at, edits) : { holds: [holdOf("no-place-for-instruction", at, {})] };
    }
  }
}

function placeValue(job: Job, change: ChangeOf<"set">, board: Board): Outcome {
  const values = valuesOf(change);
  const replaced = values.filter((it) => !isNullish(it)).map((it) => new Replacement(job, change, it, board).place());
  const isMissing = values.length === 0 || values.some(isNullish);
  return allOf(isMissing ? [...replaced, new Addition(job, change, board).place()] : replaced);
}

function placeCode(change: ChangeOf<"edit">, board: Board): Outcome {
  const spell = ({ edits }: ChangeOf<"edit">): string =>
    JSON.stringify(
      edits.map((edit) => [edit.at.pos, edit.kind === "splice" && edit.text, edit.kind === "add" && edit.code]),
    );
  const spelled = spell(change);
  const agrees = (user: Job): boolean =>
    wishesOf(user, "edit", "any").some((it) => it.at === change.at && spell(it) === spelled);
  for (const node of change.shared) {
    const other = board.dissenter(node, `edit ${change.at.pos} ${spelled}`, agrees);
    if (other) return { holds: board.holdsFor(other, change.rule, change.at, "code") };
  }
  return placedAt(change.at, [...change.edits]);
}
