/** Takes a value out of a request, and keeps it for those that share it and need it. */
import type { ChangeOf } from "../../dialects/change.js";
import { holdOf } from "../../dialects/hold.js";
import { append, prepend, replace, replaceValue, type Edit } from "../../edits/edit.js";
import { styleAt } from "../../edits/style.js";
import { allowAbsence, removeSlot } from "../../edits/typed.js";
import { effectOf } from "../../flow/effects.js";
import { testsAround } from "../../flow/conditions.js";
import { gapsOf, isNullish, type Slot, type Value } from "../../flow/values.js";
import { ts } from "../../syntax/compiler.js";
import { operatorOf, keyOf, wrapped } from "../../syntax/nodes.js";
import type { Board } from "../board.js";
import type { Job } from "../job.js";
import { clearedBeneath } from "./beneath.js";
import { mayReachOthers, modelGate, claudeGate, orOtherProviders, reversed, type Gate } from "./gate.js";
import { allReadsOf, otherReadOf, otherSettingOf } from "./other-reads.js";
import { allOf, placedAt, type Outcome } from "./outcome.js";
import { outsideUseOf } from "./outside-uses.js";
import { hiddenByLaterSpread, overrideOf } from "./override.js";
import { removableSlots, sharedPart } from "./sites.js";
import { isTypedByPackage, nothingCode } from "./value-code.js";
import { covers, isOtherProviders, nameOf, sendsThrough, valuesOf, wishesOf } from "./wishes.js";

export function placeRemoval(job: Job, change: ChangeOf<"remove">, board: Board): Outcome {
  const values = valuesOf(change).filter((value) => !isNullish(value));
  return allOf(values.map((value) => removeValue(job, change, value, board)));
}

function removeValue(job: Job, change: ChangeOf<"remove">, value: Value, board: Board): Outcome {
  const { rule } = change;
  const facts = { key: nameOf(change.key), target: job.intent?.goal.id ?? "" };
  const [outermost] = value.slots;
  if (!outermost) return { holds: [holdOf("unseen-keys", gapsOf([value])[0]?.at ?? value.node, facts, rule)] };

  if (effectOf(outermost.value)) return { holds: [holdOf("setting-has-effect", outermost.node, facts, rule)] };

  const needs = (user: Job, node: ts.Node): boolean =>
    sendsThrough(user, change.key, node) &&
    !(change.claudeOnly && isOtherProviders(user)) &&
    !wishesOf(user, "remove", "any").some((it) => covers(it, node));
  const keeperOf = (node: ts.Node): Job | undefined =>
    board.dissenter(sharedPart(node, board), `remove ${node.pos} ${facts.key}`, (user) => !needs(user, node));

  const outsiderOf = (slot: Slot): ts.Node | undefined => outsideUseOf(slot.node, board) ?? otherSettingOf(slot, board);
  const isInUse = (slot: Slot): boolean => Boolean(keeperOf(slot.node) ?? outsiderOf(slot) ?? otherReadOf(slot, board));
  const beneath = (slot: Slot): Edit[] | undefined => {
    // The slots further out may pass the value on only while it is there.
    const edits = clearedBeneath(value.slots.slice(0, value.slots.indexOf(slot) + 1), isInUse);
    return board.allows(rule, edits) ? edits : undefined;
  };
  const gated = (gate: Gate): Outcome => {
    const cleared = beneath(outermost);
    if (!cleared) return { holds: [holdOf("entangled-value", value.node, facts, rule)] };
    return placedAt(outermost.node, [...behind(gate, outermost), ...cleared]);
  };

  // One request that may reach other providers decides for all that share its place.
  const mixed = change.claudeOnly ? undefined : mixedUserOf(outermost.node, change, board);
  const forOthers = mixed && keepingGate(mixed, board, outermost.node, needs);
  if (forOthers) return gated(forOthers);
  if (mixed) {
    const hidden = hiddenFromClaude(job, change, value, (user) => !needs(user, outermost.node), board);
    return hidden ?? { holds: [holdOf("shared-with-providers", outermost.node, facts, rule)] };
  }

  const arm = wrapped(value.node);
  const losesOthers = ({ node }: Slot): boolean => change.only !== undefined && sendsMore(job, change, node);
  for (const slot of removableSlots(value, board)) {
    const edits = losesOthers(slot) || isInUse(slot) || effectOf(slot.value) ? undefined : removeSlot(slot);
    if (!edits) continue;
    const cleared = beneath(slot);
    if (cleared) return placedAt(slot.node, [...edits, ...cleared, ...unreadSource(change, value, slot, needs, board)]);
    // More edits than one mean that its type requires a value.
    if (slot === outermost && !slot.guard && edits.length === 1)
      return placedAt(slot.node, [replaceValue(slot.value, nothingCode(slot.value))]);
  }
  if (change.only && ts.isConditionalExpression(arm.parent) && !keeperOf(value.node))
    return placedAt(arm, [replace(arm, nothingCode(arm))]);
  if (losesOthers(outermost)) return { holds: [holdOf("entangled-value", value.node, facts, rule)] };

  const override = overrideOf(change.key, value, board, `remove ${facts.key}`, (user) => !needs(user, outermost.node));
  if (override && !(change.keyIsUntyped && isTypedByPackage(job.request, override.object)))
    return placedAt(override.object, override.write(nothingCode(override.object)));
  const outside = outsiderOf(outermost);
  if (outside)
    return { holds: [holdOf("shared-with-unfollowed", outermost.node, { file: board.fileOf(outside) }, rule)] };
  const keeper = keeperOf(outermost.node);
  const read = keeper ? undefined : otherReadOf(outermost, board);
  if (read) return { holds: [holdOf("setting-read", read, facts, rule)] };
  if (!keeper) return { holds: [holdOf("required-by-type", outermost.node, facts, rule)] };
  const shared = sharedPart(outermost.node, board);
  const keeps = (user: Job): boolean | undefined =>
    sendsThrough(user, change.key, outermost.node) ? needs(user, outermost.node) : undefined;
  const gate = modelGate(job, board, shared, `keep ${outermost.node.pos}`, keeps);
  if (gate) return gated(gate);
  const agrees = (user: Job): boolean => !needs(user, outermost.node);
  const hiding = change.keyIsUntyped
    ? undefined
    : hiddenByLaterSpread(outermost, nothingCode(outermost.value), board, agrees);
  if (hiding) return placedAt(outermost.node, hiding);
  return { holds: board.holdsFor(keeper, rule, outermost.node, `\`${facts.key}\``) };
}

/** A request that sends the key through `node`, and whose id can name Claude or another provider at run time. */
function mixedUserOf(node: ts.Node, { key }: ChangeOf<"remove">, board: Board): Job | undefined {
  const isPlain = (user: Job): boolean => !mayReachOthers(user) || !sendsThrough(user, key, node);
  return board.dissenter(sharedPart(node, board), `one provider ${node.pos} ${nameOf(key)}`, isPlain);
}

/** True for other providers' models, and for the Claude models that need the value. */
function keepingGate(
  job: Job,
  board: Board,
  node: ts.Node,
  needs: (user: Job, node: ts.Node) => boolean,
): Gate | undefined {
  const claude = claudeGate(job, board, node);
  if (!claude) return undefined;
  const shared = sharedPart(node, board);
  const isKeeper = (user: Job): boolean => !isOtherProviders(user) && needs(user, node);
  if (!board.dissenter(shared, `no Claude keeps ${node.pos}`, (user) => !isKeeper(user))) return reversed(claude);
  const keepers = modelGate(job, board, shared, `Claude keeps ${node.pos}`, isKeeper);
  // The framework's own test lets other providers pass already.
  return keepers && (keepers.condition === claude.opposite ? keepers : orOtherProviders(keepers, claude));
}

/** For a value that is spread into the request from where the model is out of sight. */
function hiddenFromClaude(
  job: Job,
  change: ChangeOf<"remove">,
  value: Value,
  agrees: (user: Job) => boolean,
  board: Board,
): Outcome | undefined {
  const question = `hide ${nameOf(change.key)}`;
  const override = overrideOf(change.key, value, board, question, (user) => isOtherProviders(user) || agrees(user));
  if (!override || (change.keyIsUntyped && isTypedByPackage(job.request, override.object))) return undefined;
  const gate = claudeGate(job, board, override.object);
  return gate && placedAt(override.object, override.write(nothingCode(override.object), gate));
}

/** For `temperature: settings.temperature`: the key in `settings` goes too, if all that read it go. */
function unreadSource(
  { key, rule }: ChangeOf<"remove">,
  { slots }: Value,
  removed: Slot,
  needs: (user: Job, node: ts.Node) => boolean,
  board: Board,
): Edit[] {
  const [, source, ...deeper] = slots;
  if (!source || deeper.length > 0 || slots[0] !== removed || !ts.isPropertyAssignment(source.node)) return [];
  if (source.node.parent.properties.length === 1) return [];
  const isKept = (node: ts.Node): boolean => {
    const users = [...board.usersOf(node)];
    return users.length === 0 || users.some((user) => !user.aim || needs(user, node) || mayReachOthers(user));
  };
  const goes = (read: ts.Node): boolean =>
    ts.isPropertyAssignment(read.parent) && keyOf(read.parent) === key.path.at(-1) && !isKept(read.parent);
  return board.once(source.node, "unread source", () => {
    const isUnread = !isKept(source.node) && !outsideUseOf(source.node, board) && allReadsOf(source)?.every(goes);
    const edits = isUnread ? removeSlot(source) : undefined;
    // Tidying is not worth a change to a type, or a hold.
    return board.allows(rule, edits) && edits.length === 1 ? edits : [];
  });
}

/** Whether the request also sends, through `node`, a value that is to stay. */
function sendsMore(job: Job, change: ChangeOf<"remove">, node: ts.Node): boolean {
  const removed = wishesOf(job, "remove", "any").flatMap(valuesOf);
  return valuesOf({ ...change, only: undefined }).some(
    (value) =>
      !isNullish(value) &&
      value.slots.some((slot) => slot.node === node) &&
      !removed.some((it) => it.node === value.node),
  );
}

function isBehind(condition: string, node: ts.Node): boolean {
  const around = node.parent.parent;
  if (operatorOf(around) === "&&") return (around as ts.BinaryExpression).left.getText() === condition;
  const startsWithIt = (text = ""): boolean => text === condition || text.startsWith(`${condition} && `);
  return testsAround(node).some(({ test, holds }) => holds && startsWithIt(test?.getText()));
}

function behind({ condition, edits }: Gate, { node, guard }: Slot): Edit[] {
  // An earlier run's test may stand where the analysis cannot tie it to the request's id.
  if (isBehind(condition, node)) return [];
  const whole = guard ?? node;
  const { pad } = styleAt(node);
  if (ts.isSpreadAssignment(whole))
    return [...edits, prepend(whole.expression, `(${condition} && `), append(whole.expression, ")")];
  if (!ts.isObjectLiteralElement(whole)) return [...edits, ...runOnlyIf(condition, whole)];
  return [...edits, prepend(whole, `...(${condition} && {${pad}`), append(whole, `${pad}})`), ...allowAbsence(whole)];
}

/** A second `if` in the place of a branch would take the first one's `else`. */
function runOnlyIf(condition: string, write: ts.Node): Edit[] {
  const statement = ts.isExpressionStatement(write.parent) ? write.parent : write;
  const { parent } = statement;
  const isBranch = ts.isIfStatement(parent) && parent.thenStatement === statement;
  const own = isBranch && !parent.elseStatement ? parent : statement;
  if (ts.isIfStatement(own)) {
    const test = own.expression;
    const isLoose = ts.isConditionalExpression(test) || /^(\|\||\?\?|=|,)$/.test(operatorOf(test) ?? "");
    return isLoose ? [prepend(test, `${condition} && (`), append(test, ")")] : [prepend(test, `${condition} && `)];
  }
  return isBranch
    ? [prepend(statement, `{ if (${condition}) `), append(statement, " }")]
    : [prepend(statement, `if (${condition}) `)];
}
