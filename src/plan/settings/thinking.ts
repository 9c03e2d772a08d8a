import { ts } from "../../syntax/compiler.js";
import { expectedType, typesAlong } from "../../flow/expected.js";
import { follow, readsOf } from "../../flow/flow.js";
import { keyOf, propertyOf, unwrap, valueOfProperty, wrapped } from "../../syntax/nodes.js";
import { isNullish, type Slot, type Value } from "../../flow/values.js";
import { sdkHas, type SdkFeature } from "../../claude/sdk.js";
import { castCode, objectCode, stringCode } from "../../edits/code.js";
import {
  append,
  prepend,
  removeItem,
  replace,
  replaceString,
  replaceValue,
  splice,
  type Edit,
} from "../../edits/edit.js";
import { allowTag, removeSlot, tagCode } from "../../edits/typed.js";
import type { Board } from "../board.js";
import { isOff, thinkingType, type Intent } from "../intent.js";
import type { Job } from "../job.js";
import { capEffort, lowerEffort } from "./effort.js";
import { leaveRoom } from "./max-tokens.js";
import { addSetting } from "./add.js";
import { removableSlots, typesLack } from "./places.js";

/** Gives `thinking` a form that the target takes, and keeps a request that did not think from paying for it unawares. */
export function thinking(job: Job, intent: Intent, board: Board): void {
  const { request } = job;
  let isLeftOn = intent.startsThinking && request.field("thinking").some(isNullish);
  for (const value of intent.badThinking) {
    if (!isOff(thinkingType(value))) toAdaptive(job, intent, board, value);
    else if (!(intent.off && retag(job, board, value, intent.off))) isLeftOn = omit(job, intent, board, value);
  }
  const counts = request.sink.answer === "count";
  if (isLeftOn && !counts) {
    const isOffNow = turnOff(job, intent, board);
    job.thinksNow = !isOffNow || intent.runtime;
    if (!isOffNow) lowerEffort(job, intent, board);
  }
  const stopsForcing = intent.unforce && request.sent("thinking").some((value) => !isOff(thinkingType(value)));
  job.thinksNow ||= stopsForcing;
  capEffort(job, intent, board);
  if (!counts) leaveRoom(job, intent, board);
}

/** The type that a user needs in place of `value`, which is the same type if the value suits it. */
function wantedBy(user: Job, node: ts.Node): string | undefined {
  const { aim } = user;
  const value = user.request
    .field("thinking")
    .find((it) => it.node === node || it.slots.some((slot) => slot.node === node));
  if (!value || isNullish(value)) return "nothing";
  const type = thinkingType(value);
  if (!aim?.badThinking.includes(value)) return type;
  return isOff(type) ? aim.off : "adaptive";
}

function thinkingCode(job: Job, tag: string, container: ts.Node): string {
  const lacksType = tag !== "disabled" && typesLack(job.request, tag as SdkFeature, container);
  const code = objectCode({ type: lacksType ? stringCode(tag, container) : tagCode(tag, container) }, container);
  return lacksType ? castCode(code, "never", container) : code;
}

/** Changes the type where it is written if that suits all who share it, else at the request. */
function retag(job: Job, board: Board, value: Value, tag: string): boolean {
  const suitsAll = (node: ts.Node): boolean =>
    !board.dissenter(node, `thinking ${tag}`, (user) => [tag, "nothing"].includes(wantedBy(user, node) ?? ""));
  const inPlace = suitsAll(value.node) ? retagLiteral(job, value, tag) : undefined;
  const isOwn = (slot: Slot): boolean =>
    slot.value !== value.node && !slot.guard && ts.isIdentifier(unwrap(slot.value));
  const alone = job.request.field("thinking").length === 1;
  const slot = inPlace || !alone ? undefined : value.slots.findLast((it) => isOwn(it) && suitsAll(it.node));
  const edits = inPlace ?? (slot && [replaceValue(slot.value, thinkingCode(job, tag, slot.value))]);
  if (!edits) return false;
  const model = job.aim?.suits[0]?.id;
  const message = isOff(tag)
    ? `Thinking stays off: ${model} takes \`${tag}\` for that.`
    : `${model} takes no thinking budget, so the type is now \`adaptive\`. No budget maps to an effort: set \`output_config.effort\` to steer it.`;
  job.fix("thinking", slot?.node ?? value.node, message, edits);
  job.settings.set("thinking", { type: tag });
  return true;
}

function retagLiteral(job: Job, { node, frame }: Value, tag: string): Edit[] | undefined {
  const type = ts.isObjectLiteralExpression(node) ? valueOfProperty(propertyOf(node, "type")) : undefined;
  if (!type || !ts.isObjectLiteralExpression(node) || node.properties.some(ts.isSpreadAssignment)) return undefined;
  const flow = follow([{ node, frame }]);
  if (["type", "budget_tokens"].some((key) => readsOf(flow.holders, key).length > 0)) return undefined;
  const literal = unwrap(type);
  const dropped = node.properties.filter((it) => keyOf(it) !== "type" && (keyOf(it) !== "display" || isOff(tag)));
  const whole = wrapped(node);
  const needsCast =
    tag !== "disabled" && typesLack(job.request, tag as SdkFeature, node) && !/\bnever$/.test(whole.getText());
  const [before = "", after = ""] = castCode("\0", "never", node).split("\0");
  return [
    ts.isStringLiteralLike(literal) ? replaceString(literal, tag) : replaceValue(type, tagCode(tag, node)),
    ...dropped.map(removeItem),
    ...(needsCast
      ? [
          prepend(node, before),
          whole === node || before
            ? append(node, after)
            : splice(whole, node.end, whole.end, ts.isParenthesizedExpression(whole) ? `${after})` : after),
        ]
      : allowTag(typesAlong(flow), tag)),
  ].filter((edit) => edit.kind !== "splice" || edit.text !== "" || edit.end > edit.start);
}

function toAdaptive(job: Job, intent: Intent, board: Board, value: Value): void {
  if (intent.suits.every((model) => model.thinking.includes("adaptive")) && retag(job, board, value, "adaptive")) {
    job.effects.push(
      "Thinking budgets became `adaptive`: the model decides how much to think, and may not think at all.",
    );
    return;
  }
  const other = board.dissenter(value.node, "adaptive", (user) => wantedBy(user, value.node) === "adaptive");
  if (other) return board.holdFor(job, other, "thinking", value.node, "`thinking` value");
  job.hold({
    rule: "thinking",
    at: value.node,
    reason: `${intent.goal.id} rejects this \`thinking\` value, and no replacement suits every model and reader that it has.`,
    remedy: `Send a \`thinking\` value that ${intent.goal.id} takes, and run again.`,
  });
}

/** Leaves `thinking` out. True if that worked. */
function omit(job: Job, intent: Intent, board: Board, value: Value): boolean {
  const minds = (slot: Slot): Job | undefined =>
    board.dissenter(slot.node, "omits thinking", (user) => {
      const values = user.request.sent("thinking").filter(({ slots }) => slots.some(({ node }) => node === slot.node));
      const isDefault = user.status === "idle" && user.request.model?.thinksByDefault === false;
      return values.every((it) => isOff(thinkingType(it)) && (isDefault || user.aim?.badThinking.includes(it)));
    });
  const slot = removableSlots(value, board).find((it) => !minds(it) && removeSlot(it));
  const arm = wrapped(value.node);
  const isArm =
    ts.isConditionalExpression(arm.parent) &&
    !board.dissenter(value.node, "drops arm", (user) => user.aim !== undefined);
  const edits = slot ? removeSlot(slot) : isArm ? [replace(arm, "undefined")] : undefined;
  if (edits) {
    const models = intent.runtime ? "the newer models reject" : `${intent.goal.id} rejects`;
    job.fix("thinking", slot?.node ?? arm, `Removed \`thinking\`: ${models} \`${thinkingType(value)}\`.`, edits);
    job.settings.set("thinking", undefined);
    return true;
  }
  const other = value.slots.map(minds).find((user) => user && user !== job);
  if (other) board.holdFor(job, other, "thinking", value.node, "`thinking` value");
  else {
    const reason = `${intent.goal.id} rejects this \`thinking\` value, and it cannot be taken out on its own.`;
    job.hold({
      rule: "thinking",
      at: value.node,
      reason,
      remedy: "Leave `thinking` out of the request where it is now turned off.",
    });
  }
  return false;
}

function turnOff(job: Job, intent: Intent, board: Board): boolean {
  const off = intent.offOnGoal;
  if (!off || (intent.runtime && job.request.sent("effort").length > 0)) return false;
  const hasOwn = (user: Job): boolean =>
    user.request
      .field("thinking")
      .every((it) => !isNullish(it) && !user.aim?.badThinking.some((bad) => isOff(thinkingType(bad))));
  const added = addSetting(job, board, {
    field: "thinking",
    question: `thinking ${off}`,
    wants: (user) => user.aim?.offOnGoal === off && user.aim.startsThinking,
    overrides: hasOwn,
    lacksKey: (object) => typesLack(job.request, "thinking", object),
    code: (container) => thinkingCode(job, off, container),
    type: "{ type: string }",
    widen: (hole) => allowTag([expectedType(hole.object)?.member(hole.key) ?? []].flat(), off),
  });
  const unset = job.request.field("thinking").find(({ node }) => ts.isIdentifier(node) && node.text === "undefined");
  const isShared = unset && board.dissenter(unset.node, `unset ${off}`, (user) => user.aim?.off === off);
  const edits = added ?? (unset && !isShared ? [replace(unset.node, thinkingCode(job, off, unset.node))] : undefined);
  if (!edits?.[0]) return false;
  job.fix(
    "thinking",
    edits[0].at,
    `Thinking stays off: ${intent.suits[0]?.id} would otherwise think, and bill for it.`,
    edits,
  );
  job.settings.set("thinking", { type: off });
  return true;
}

/** Takes `as never` away once the SDK has the type. */
export function removeStaleCasts(job: Job): void {
  for (const value of job.request.field("thinking")) {
    const { node } = value;
    const tag = value.kind === "object" ? thinkingType(value) : undefined;
    const cast = node.parent;
    const isStale =
      (tag === "between_tools" || tag === "adaptive") &&
      job.request.sink.sdk?.version !== undefined &&
      sdkHas(job.request.sink.sdk.version, tag);
    if (!isStale || !ts.isAsExpression(cast) || cast.type.kind !== ts.SyntaxKind.NeverKeyword) continue;
    const edit = splice(cast, node.end, cast.end, expectedType(cast) ? "" : " as const");
    job.fix("thinking", node, `Removed a cast: the installed SDK has a type for \`${tag}\`.`, [edit]);
  }
}
