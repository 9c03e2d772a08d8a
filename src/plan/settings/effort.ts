import { ts } from "../../syntax/compiler.js";
import { isNullish, stringIn, type Value } from "../../flow/values.js";
import { replaceString, replaceValue, type Edit } from "../../edits/edit.js";
import { tagCode } from "../../edits/typed.js";
import type { Board } from "../board.js";
import { capsEffort, isAboveHigh, type Intent } from "../intent.js";
import type { Job } from "../job.js";
import { typesLack } from "./places.js";
import { addSetting } from "./add.js";

function change(board: Board, value: Value, effort: string, wants: (user: Job) => boolean): Edit[] | undefined {
  const isFree = (node: ts.Node): boolean => !board.dissenter(node, `effort ${effort}`, wants);
  const slot = value.slots.findLast(({ node }) => isFree(node));
  if (slot?.value === value.node && ts.isStringLiteralLike(value.node)) return [replaceString(value.node, effort)];
  return slot && [replaceValue(slot.value, tagCode(effort, slot.node.parent))];
}

/** Thinking can be off only up to effort `high`. */
export function capEffort(job: Job, intent: Intent, board: Board): void {
  if (job.thinksNow || !capsEffort(job.request, intent)) return;
  const wants = (user: Job): boolean => user.aim !== undefined && capsEffort(user.request, user.aim);
  for (const value of job.request.sent("effort").filter(isAboveHigh)) {
    const edits = change(board, value, "high", wants);
    const reason = `${intent.suits[0]?.id} turns thinking off only at effort \`high\` or lower.`;
    if (edits) job.fix("thinking", value.node, `Lowered the effort to \`high\`: ${reason}`, edits);
    else job.hold({ rule: "thinking", at: value.node, reason, remedy: "Give this request its own, lower effort." });
    job.settings.set("output_config", { effort: "high" });
  }
}

/** Keeps thinking that cannot be turned off as short as it can be. */
export function lowerEffort(job: Job, intent: Intent, board: Board): void {
  const { request } = job;
  // A run-time model may be one that rejects `effort`, so there it goes with the default's id alone.
  const takesEffort = ({ aim }: Job): boolean =>
    aim !== undefined &&
    (aim.runtime ? aim.newId !== undefined && aim.goal.effort : aim.suits.every((it) => it.effort));
  const wants = (user: Job): boolean => takesEffort(user) && user.aim?.startsThinking === true;
  const [given, ...others] = request.field("effort").filter((value) => !isNullish(value));
  const isTyped = !typesLack(request, "effort", request.body.node);
  const added = (alone: boolean): Edit[] | undefined =>
    addSetting(job, board, {
      field: "effort",
      question: `effort low ${alone}`,
      // Where it can be helped, a model that has thinking off keeps its effort.
      wants: (user) => wants(user) && (!alone || user.aim?.offOnGoal === intent.offOnGoal),
      overrides: (user) => !user.request.field("effort").some(isNullish),
      code: (container) => tagCode("low", container),
      type: "string",
    });
  const isLow = given !== undefined && stringIn([given, ...others]) === "low";
  const changed = (): Edit[] | undefined =>
    given?.kind === "literal" && others.length === 0 && !intent.runtime
      ? change(board, given, "low", wants)
      : undefined;
  const edits = takesEffort(job) && isTyped && !isLow ? (given ? changed() : (added(true) ?? added(false))) : undefined;

  if (edits?.[0]) {
    job.fix(
      "thinking",
      edits[0].at,
      `${intent.goal.id} thinks before it answers, so the effort is \`low\` to keep that short.`,
      edits,
    );
    job.settings.set("output_config", { effort: "low" });
  } else if (!isLow) {
    const how = intent.runtime
      ? "Once every deployment is on 5.5, write"
      : isTyped
        ? "Write"
        : "After an SDK upgrade, write";
    const message = `This request did not think before, and will at the default effort. ${how} \`output_config: { effort: "low" }\` to keep it short.`;
    job.hint("thinking", request.outermostCall, message);
  }
  job.effects.push(
    "Thinking cannot be turned off for some requests that did not think before. It adds billed output tokens and latency.",
  );
}
