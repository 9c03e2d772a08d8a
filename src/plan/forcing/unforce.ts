import { holdOf } from "../../dialects/hold.js";
import type { Intent } from "../../dialects/intent.js";
import type { Condition } from "../../flow/values.js";
import type { Board } from "../board.js";
import type { Job } from "../job.js";
import { missingToolCall } from "../replies/missing-tool-call.js";
import { makeAuto } from "./auto.js";
import { addedSentence, instruct } from "./instruction.js";
import { keptDemandOf, translationOf } from "./translate.js";

const RULE = "forced-tool-choice";

/** Whether a condition reads somebody else's tool choice. */
export function readsChoice({ test, equals, settled }: Pick<Condition, "test" | "equals" | "settled">): boolean {
  const text = `${test?.getText()} === ${equals?.getText()}`;
  return /=== ["'](required|auto|none)["']/.test(text) && /choice|mode|type/i.test(text)
    ? true
    : /choice/i.test(text) && (!settled || /["'](any|tool|function)["']/.test(text));
}

/** `auto`, the instruction and the guard go in together or not at all. */
export function forcedToolChoice(job: Job, intent: Intent, board: Board): void {
  if (!intent.unforce) return;
  const { forcings } = job.request;
  const passedOn = forcings.find(({ value }) => value.when.some(readsChoice));
  if (passedOn) return job.hold(holdOf("gateway", passedOn.value.node, {}));
  const atSource = (): void => {
    for (const forcing of forcings) makeAuto(job, forcing, board);
    askAndGuard(job, board);
  };
  const isHeldAnyway = job.holds.length > 0;
  const kept = keptDemandOf(job, board);
  if (kept) {
    if (!translated(job, intent, board)) job.hold(holdOf("choice-is-read", kept, {}));
  } else if (job.attempt(atSource).length > 0 && (isHeldAnyway || !translated(job, intent, board))) {
    atSource();
  }
  job.settings.set("tool_choice", { type: "auto" });
  job.effects.push(
    "Tool calls are now asked for, not forced. The model can skip one; the code then throws, or warns and takes its own fallback.",
  );
}

function askAndGuard(job: Job, board: Board): void {
  if (job.holds.length > 0 && (!board.options.unsafe || job.holds.some(({ firm }) => firm))) return;
  missingToolCall(job, board);
  const instruction = instruct(job, board);
  job.instruction = instruction?.length ? addedSentence(job.request) : undefined;
  if (instruction) return job.edit(RULE, instruction);
  const isHeld = job.holds.some(({ rule }) => rule === RULE);
  // One place has one finding, and `--unsafe` must not keep quiet about the missing sentence.
  const at = (isHeld ? undefined : job.request.forcings[0]?.value.node) ?? job.request.outermostCall;
  if (board.options.unsafe || !isHeld) job.hold(holdOf("no-place-for-instruction", at, {}));
}

function translated(job: Job, { goal }: Intent, board: Board): boolean {
  const translation = translationOf(job, board);
  if (!translation) return false;
  job.translation = translation;
  const holds = job.attempt(() => {
    const message = `This demand is now sent as \`auto\`, which ${goal.id} accepts, and the prompt asks for the call.`;
    for (const { value } of job.request.forcings) job.fix(RULE, value.node, message, translation.edits);
    askAndGuard(job, board);
  });
  if (holds.length > 0) job.translation = undefined;
  return holds.length === 0;
}
