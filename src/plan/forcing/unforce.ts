import { translationOf } from "./translate.js";
import { anywhereIn } from "../../flow/anywhere.js";
import { ts } from "../../syntax/compiler.js";
import { evaluate } from "../../flow/evaluate.js";
import { membersOf } from "../../flow/objects.js";
import { typesAlong } from "../../flow/expected.js";
import { follow, readsOf } from "../../flow/flow.js";
import { isPure } from "../../flow/portable.js";
import { sourceOf } from "../../syntax/source.js";
import { keyOf, propertyOf, stringOf, unwrap, valueOfProperty, wrapped } from "../../syntax/nodes.js";
import { isNullish, isOpaque, stringIn, type Condition } from "../../flow/values.js";
import { objectCode } from "../../edits/code.js";
import {
  append,
  commentsIn,
  prepend,
  removeItem,
  replace,
  replaceString,
  replaceValue,
  type Edit,
} from "../../edits/edit.js";
import { allowTag, tagCode } from "../../edits/typed.js";
import type { Board } from "../board.js";
import type { Intent } from "../intent.js";
import { holdOf } from "../../dialects/hold.js";
import type { Job } from "../job.js";
import type { Forcing } from "../../requests/request.js";
import { describe } from "./forcing.js";
import { addedSentence, instruct } from "./instruction.js";
import { missingToolCall } from "../replies/missing-tool-call.js";
import { modelGate } from "../place/gate.js";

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
    for (const forcing of forcings) unforce(job, intent, board, forcing);
    askAndGuard(job, board);
  };
  const isHeldAnyway = job.holds.length > 0;
  const holds = job.attempt(atSource);
  if (holds.length > 0 && (isHeldAnyway || !translated(job, intent, board))) atSource();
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
  if (board.options.unsafe || !job.holds.some(({ rule }) => rule === RULE))
    job.hold(holdOf("no-place-for-instruction", job.request.forcings[0]?.value.node ?? job.request.sink.call, {}));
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

function unforce(job: Job, intent: Intent, board: Board, forcing: Forcing): void {
  const { node, frame, slots } = forcing.value;
  const flow = follow([{ node, frame }]);
  const [reader] = ["name", "type", "tool"].flatMap((key) => readsOf(flow.holders, key));
  // Whatever else its `type` can be turns into `auto` with it.
  const tags = membersOf(evaluate(node, anywhereIn(board.project)), "type").filter(
    (tag) => !isNullish(tag) && !isOpaque(tag),
  );
  const isRewritable =
    ts.isObjectLiteralExpression(node) &&
    !node.properties.some(ts.isSpreadAssignment) &&
    tags.every((tag) => stringIn([tag]) !== "none");
  if (reader) return job.hold(holdOf("choice-is-read", reader.node, {}));
  if (!isRewritable) return job.hold(holdOf("choice-in-parts", node, {}));
  const auto = job.request.dialect.tagged
    ? objectCode({ type: tagCode("auto", node) }, node)
    : objectCode({ auto: "{}" }, node);
  const keeper = (shared: ts.Node): Job | undefined =>
    board.dissenter(shared, "unforces", (user) => user.aim?.unforce === true || user.request.forcings.length === 0);
  const other = keeper(node);
  const isOwn = (value: ts.Expression): boolean => job.request.alwaysForced && ts.isIdentifier(unwrap(value));
  const slot = other && slots.findLast((it) => isOwn(it.value) && !it.guard && !keeper(it.node));
  const mayStay = (user: Job): boolean => !user.aim?.unforce && user.request.forcings.length > 0;
  const isHeld = other && board.dissenter(node, "not held", ({ status }) => status !== "held" && status !== "ignored");
  const gate = other && !slot && !isHeld ? modelGate(job, board, node, "forcing", mayStay) : undefined;
  const whole = wrapped(node);
  const edits = !other
    ? toAuto(job, node, auto)
    : slot
      ? [replaceValue(slot.value, auto)]
      : gate && [...gate.edits, prepend(whole, `${gate.condition} ? `), append(whole, ` : ${auto}`)];
  if (!edits) return board.holdFor(job, isHeld ?? (other as Job), RULE, node, "`tool_choice`");
  const message = `The choice is \`auto\`, which ${intent.goal.id} accepts, and the prompt asks for a call of ${describe(forcing)}.`;
  job.fix(RULE, node, message, [...edits, ...(job.request.dialect.tagged ? allowTag(typesAlong(flow), "auto") : [])]);
}

function toAuto({ request }: Job, choice: ts.ObjectLiteralExpression, auto: string): Edit[] {
  const type = valueOfProperty(propertyOf(choice, "type"));
  const hasOptions = choice.properties.some((property) => !/^(type|name|tool|any)$/.test(keyOf(property) ?? ""));
  const fork = wrapped(choice).parent;
  // With both arms `auto`, nothing is left to decide.
  const otherArm =
    ts.isConditionalExpression(fork) && unwrap(wrapped(choice) === fork.whenTrue ? fork.whenFalse : fork.whenTrue);
  const isAuto =
    otherArm &&
    ts.isObjectLiteralExpression(otherArm) &&
    otherArm.properties.length === 1 &&
    stringOf(unwrap(valueOfProperty(propertyOf(otherArm, "type")) ?? otherArm)) === "auto";
  if (isAuto && !hasOptions && isPure(fork.condition)) {
    const kept = wrapped(otherArm);
    return [replace(fork, sourceOf(kept).text.slice(kept.getStart(), kept.end))];
  }
  if (!request.dialect.tagged || !type) return [replace(choice, auto)];
  const literal = unwrap(type);
  const name = propertyOf(choice, "name");
  const isOneLiner =
    !hasOptions && choice.getText().includes("\n") && commentsIn(choice).length === 0 && literal === type;
  if (isOneLiner) return [replace(choice, auto)];
  return [
    ts.isStringLiteralLike(literal) && (literal === type || type.getText().endsWith(" as const"))
      ? replaceString(literal, "auto")
      : replaceValue(type, tagCode("auto", choice)),
    ...(name ? [removeItem(name)] : []),
  ];
}

/** Says why a forced choice that this run leaves alone may stay. */
export function explainKeptForcing(job: Job): void {
  const { request, aim } = job;
  const model = aim?.goal ?? request.model;
  for (const { value } of aim?.unforce ? [] : request.forcings) {
    const stays = model?.forcing
      ? `${model.id} accepts a forced choice, so it stays. Sonnet and Opus 5.5 answer it with a 400.`
      : `This forced choice stays, as ${request.id ?? "its model"} is not being migrated. Sonnet and Opus 5.5 answer it with a 400.`;
    if (request.id === undefined || /claude/i.test(request.id)) job.hint(RULE, value.node, stays);
  }
}
