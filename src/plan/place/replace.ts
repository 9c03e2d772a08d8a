/** Gives a key another value: where it is written if that suits all who share it, else nearer to the request. */
import type { ChangeOf } from "../../dialects/change.js";
import { isRecord } from "../../dialects/common/literal-code.js";
import { holdOf } from "../../dialects/hold.js";
import { castCode } from "../../edits/code.js";
import {
  append,
  prepend,
  removeItem,
  replaceString,
  replaceValue,
  splice,
  wrapValue,
  type Edit,
} from "../../edits/edit.js";
import { allowTag, tagCode } from "../../edits/typed.js";
import { typesAlong } from "../../flow/expected.js";
import { followFar } from "../../flow/far.js";
import { follow, readsOf } from "../../flow/flow.js";
import { isNullish, type Slot, type Value } from "../../flow/values.js";
import { ts } from "../../syntax/compiler.js";
import { contains, keyOf, propertyOf, unwrap, valueOfProperty, wrapped } from "../../syntax/nodes.js";
import type { Board } from "../board.js";
import type { Job } from "../job.js";
import { choiceCode, claudeGate, mayReachOthers, modelGate, sparingUserOf, type Gate } from "./gate.js";
import { placedAt, type Outcome } from "./outcome.js";
import { overrideOf } from "./override.js";
import { sharedPart } from "./sites.js";
import { needsCast, tagOf, valueCode } from "./value-code.js";
import {
  covers,
  identityOf,
  isOtherProviders,
  nameOf,
  passesThrough,
  sendsThrough,
  valuesOf,
  wishesOf,
} from "./wishes.js";

export class Replacement {
  private readonly identity: string;

  constructor(
    private readonly job: Job,
    private readonly change: ChangeOf<"set">,
    private readonly value: Value,
    private readonly board: Board,
  ) {
    this.identity = identityOf(change);
  }

  place(): Outcome {
    const { job, change, value, board } = this;
    const forClaude = this.forClaudeAlone();
    if (forClaude) return placedAt(value.node, forClaude);
    if (this.sparedAt(value.node) && mayReachOthers(job)) return this.sparingOthers();
    const isFree = (node: ts.Node): boolean => !this.dissenterAt(node) && !this.sparedAt(node);
    const inPlace = isFree(value.node) ? this.rewritten() : undefined;
    if (inPlace) return placedAt(value.node, inPlace);
    const { slots } = this;
    const own = slots.findLast(({ node }) => isFree(node));
    if (own) return placedAt(own.node, [replaceValue(own.value, valueCode(job.request, change, own.value))]);
    const takesIt = (user: Job): boolean =>
      this.takesIt(user, value.node) && (change.claudeOnly === true || !mayReachOthers(user));
    const override = overrideOf(change.key, value, board, this.identity, takesIt);
    if (override) return placedAt(override.object, override.write(valueCode(job.request, change, override.object)));
    if (this.sparedAt(value.node)) return this.sparingOthers();
    const gated = slots[0] && this.behindGate(slots[0]);
    if (gated) return placedAt(value.node, gated);

    const key = nameOf(change.key);
    const other = this.dissenterAt(value.node);
    if (other && other !== job) return { holds: board.holdsFor(other, change.rule, value.node, `\`${key}\` value`) };
    return { holds: [holdOf("entangled-value", value.node, { key, target: job.intent?.goal.id ?? "" }, change.rule)] };
  }

  private get slots(): Slot[] {
    return this.value.slots.filter((slot) => !slot.guard && this.carriesNothingElse(slot));
  }

  private sparedAt(node: ts.Node): Job | undefined {
    return this.change.claudeOnly ? undefined : sparingUserOf(sharedPart(node, this.board), this.board);
  }

  /** Every way that is left tests the model, so that other providers are sent what they were. */
  private sparingOthers(): Outcome {
    const { job, change, value, board, slots } = this;
    const agrees = (user: Job): boolean => isOtherProviders(user) || this.takesIt(user, value.node);
    const override = overrideOf(change.key, value, board, `${this.identity} on Claude`, agrees);
    const gate = override && claudeGate(job, board, override.object);
    if (gate) return placedAt(override.object, override.write(valueCode(job.request, change, override.object), gate));
    const gated = slots[0] && this.behindGate(slots[0]);
    if (gated) return placedAt(value.node, gated);
    const facts = { key: nameOf(change.key), target: job.intent?.goal.id ?? "" };
    return { holds: [holdOf("shared-with-providers", value.node, facts, change.rule)] };
  }

  private takesIt(user: Job, node: ts.Node): boolean {
    const wish = this.wishOf(user, node);
    return wish !== undefined && !(wish.forGoalOnly && user.aim?.runtime);
  }

  private wishOf(user: Job, node: ts.Node): ChangeOf<"set"> | undefined {
    if (user === this.job) return this.change;
    return wishesOf(user, "set", "any").find((it) => identityOf(it) === this.identity && covers(it, node));
  }

  private dissenterAt(node: ts.Node): Job | undefined {
    if (!this.takesIt(this.job, node)) return this.job;
    const agrees = (user: Job): boolean =>
      this.takesIt(user, node) ||
      !sendsThrough(user, this.change.key, node) ||
      (this.change.claudeOnly === true && isOtherProviders(user));
    return this.board.dissenter(sharedPart(node, this.board), `replace ${this.identity} ${node.pos}`, agrees);
  }

  private carriesNothingElse({ node }: Slot): boolean {
    const replaced = valuesOf(this.change);
    const carried = valuesOf({ ...this.change, only: undefined }).filter((it) => passesThrough(it, node));
    return carried.every((it) => replaced.some((one) => one.node === it.node && isNullish(one) === isNullish(it)));
  }

  private forClaudeAlone(): Edit[] | undefined {
    const { job, change, board } = this;
    const [slot] = this.slots;
    if (!slot || change.claudeOnly || this.dissenterAt(slot.node)) return undefined;
    const mixed = mayReachOthers(job) ? job : this.sparedAt(slot.node);
    const gate = mixed && claudeGate(mixed, board, sharedPart(slot.node, board));
    return gate && this.chosenBy(gate, slot);
  }

  private chosenBy(gate: Gate, { value }: Slot): Edit[] {
    return [...gate.edits, ...wrapValue(value, choiceCode(gate, valueCode(this.job.request, this.change, value)), "")];
  }

  private behindGate(slot: Slot): Edit[] | undefined {
    const { job, change, board } = this;
    const shared = sharedPart(slot.node, board);
    // A user that takes the whole property out would take this edit with it.
    const leavesIt = (user: Job): boolean => !wishesOf(user, "remove", "first").some((it) => covers(it, slot.node));
    if (board.dissenter(shared, `leaves ${slot.node.pos}`, leavesIt)) return undefined;
    const question = `replace ${this.identity} ${slot.node.pos}`;
    const gate = modelGate(
      job,
      board,
      shared,
      question,
      (user) => this.wishOf(user, slot.node) !== undefined,
      change.forGoalOnly || change.claudeOnly,
    );
    return gate && this.chosenBy(gate, slot);
  }

  /** Edits to the literal itself, if nothing but requests reads it. */
  private rewritten(): Edit[] | undefined {
    const { job, change, value } = this;
    const { node } = value;
    if (ts.isObjectLiteralExpression(node) && tagOf(change.value) !== undefined) {
      const retagged = this.retagged(node);
      if (retagged) return retagged;
    }
    const isInline =
      value.slots.some((slot) => contains(slot.value, node)) && (value.kind === "literal" || value.kind === "object");
    if (!isInline || (value.kind === "object" && this.isRead(node))) return undefined;
    if (ts.isStringLiteralLike(node) && typeof change.value === "string") return [replaceString(node, change.value)];
    const whole = wrapped(node) as ts.Expression;
    return [replaceValue(whole, valueCode(job.request, change, whole))];
  }

  private isRead(object: ts.Node): boolean {
    const { holders, isCutShort } = followFar({ node: object, frame: this.value.frame });
    const keys = ts.isObjectLiteralExpression(object) ? object.properties.flatMap((it) => keyOf(it) ?? []) : [];
    return isCutShort || keys.some((key) => readsOf(holders, key).length > 0);
  }

  /** Changes `type` alone, so that the object keeps its layout and comments. */
  private retagged(object: ts.ObjectLiteralExpression): Edit[] | undefined {
    const { job, change } = this;
    const tag = tagOf(change.value) as string;
    const type = valueOfProperty(propertyOf(object, "type"));
    const isTagAlone = isRecord(change.value) && Object.keys(change.value).length === 1;
    if (!type || !isTagAlone || object.properties.some(ts.isSpreadAssignment) || this.isRead(object)) return undefined;
    const literal = unwrap(type);
    const dropped = object.properties.filter((it) => !["type", ...(change.keeps ?? [])].includes(keyOf(it) ?? ""));
    const isCastAlready = /\bnever$/.test(wrapped(object).getText());
    const typed =
      needsCast(job.request, change, object) && !isCastAlready
        ? castToNever(object)
        : allowTag(typesAlong(follow([{ node: object, frame: this.value.frame }])), tag);
    const newTag = ts.isStringLiteralLike(literal)
      ? replaceString(literal, tag)
      : replaceValue(type, tagCode(tag, object));
    return [newTag, ...dropped.map(removeItem), ...typed];
  }
}

function castToNever(object: ts.Node): Edit[] {
  const [before = "", after = ""] = castCode("\0", "never", object).split("\0");
  const whole = wrapped(object);
  if (before) return [prepend(object, before), append(object, after)];
  if (whole === object) return [append(object, after)];
  return [splice(whole, object.end, whole.end, ts.isParenthesizedExpression(whole) ? `${after})` : after)];
}
