/** Raises the output limit: for thinking that cannot be turned off, and for text that takes more tokens. */
import { isOtherProvidersLimit } from "../../dialects/common/thinking-values.js";
import { holdOf } from "../../dialects/hold.js";
import { THINKING_ROOM } from "../../dialects/intent.js";
import { globalCode } from "../../edits/code.js";
import { wrapValue, type Edit } from "../../edits/edit.js";
import { anywhereAt } from "../../flow/anywhere.js";
import { evaluate } from "../../flow/evaluate.js";
import { isPortable } from "../../flow/portable.js";
import { isNullish, type Slot, type Value } from "../../flow/values.js";
import { ts } from "../../syntax/compiler.js";
import { contains, unwrap, wrapped } from "../../syntax/nodes.js";
import type { Board } from "../board.js";
import type { Job } from "../job.js";
import { choiceCode, mayReachOthers, type Gate } from "./gate.js";
import { convertedDefault, declaredDefault } from "./limit-defaults.js";
import { capBelow, isCap, isOnlyALimit, isWorkedOut, refusalOf } from "./limit-uses.js";
import { outsideUseOf } from "./outside-uses.js";
import { overrideOf } from "./override.js";
import { replaceLimit, wrapOperand } from "./room-code.js";
import { isForThinking, type RoomOf } from "./room-need.js";
import { Sharers } from "./room-sharers.js";
import { roundUp, roomy, TEXT_GROWTH, MAX_OUTPUT } from "./room-size.js";
import { bearsRoomForClaude, bearsUngatedRoom } from "./room-users.js";
import { nameOf } from "./wishes.js";

const PROBE_LIMIT = 32;
/** Enough for a reply and for brief thinking before it. */
const AMPLE_LIMIT = 2 * THINKING_ROOM;
/** A limit that would grow by less, as one near its ceiling does, is not worth an edit. */
const LEAST_GROWTH = 1.1;

/** A request that only tries the key or the connection: nothing reads the reply that thinking may cut short. */
function isProbe({ request: { sink } }: Job): boolean {
  return sink.sdk !== undefined && sink.answer === "message" && ts.isExpressionStatement(wrapped(sink.call).parent);
}

export function leaveRoom(job: Job, roomOf: RoomOf, board: Board): void {
  for (const value of job.request.field("maxTokens")) {
    // A limit of 0 only warms the cache.
    if (isNullish(value) || limitOf(value) === 0 || isOtherProvidersLimit(value)) continue;
    if (isProbe(job) && (limitOf(value) ?? Infinity) <= PROBE_LIMIT) continue;
    new Raise(job, value, roomOf, board).place();
  }
}

function limitOf(value: Value): number | undefined {
  return value.kind === "literal" && typeof value.value === "number" ? value.value : undefined;
}

/** One limit of one request. Each way to raise it answers whether it applies. */
class Raise {
  private readonly slots: Slot[];
  private readonly thinks: boolean;
  private readonly key: string;
  private readonly sharers: Sharers;

  constructor(
    private readonly job: Job,
    private readonly value: Value,
    private readonly roomOf: RoomOf,
    private readonly board: Board,
  ) {
    this.slots = value.slots.filter(({ guard }) => !guard);
    this.sharers = new Sharers(job, roomOf, board);
    this.thinks = isForThinking(roomOf(job));
    this.key = nameOf(job.request.keyOf("maxTokens"));
  }

  place(): void {
    const { value, board } = this;
    const limit = limitOf(value);
    if (limit === undefined) return this.placeComputed();
    if (isCap(value, board)) return limit >= AMPLE_LIMIT ? undefined : this.reportTightLimit();
    const refusal = this.refusalOf(limit);
    if (refusal && limit >= AMPLE_LIMIT) return;
    if (refusal) this.giveUp("limit-checked", refusal);
    // Under `--unsafe` the hold becomes a finding, beside the edit.
    if (refusal && !(this.holdsIfTight && board.options.unsafe)) return;
    if (this.fromNumber(limit)) return;
    if (this.holdsIfTight) this.holdForSharer();
    else this.reportTightLimit();
  }

  private holdForSharer(): void {
    const { job, board, written } = this;
    const outside = outsideUseOf(written, board);
    const user = board.dissenter(written, "room", bearsUngatedRoom);
    if (outside) job.hold(holdOf("shared-with-unfollowed", written, { file: board.fileOf(outside) }, "thinking"));
    else if (user?.status === "held") job.holds.push(...user.holds);
    else this.giveUp("no-room", written);
  }

  private placeComputed(): void {
    if (this.byFloor() || this.byFloorForClaude()) return;
    const cap = capBelow(this.value, THINKING_ROOM / 2);
    if (cap) return this.giveUp("limit-capped", cap);
    const fallback = this.inDefault() ? undefined : declaredDefault(this.value);
    const movesToThinking = this.job.aim?.newId !== undefined && this.roomOf(this.job)?.onGoal === true;
    if (fallback && fallback.tokens > 0 && fallback.tokens < THINKING_ROOM / 2 && movesToThinking)
      this.job.hold(holdOf("limit-default", fallback.at, { key: this.key, tokens: String(THINKING_ROOM) }));
    else this.reportTightLimit();
  }

  /** What an operator sets stays as it is, but the default is the code's. */
  private inDefault(): boolean {
    const { value, board } = this;
    const fallback = this.thinks ? convertedDefault(value) : undefined;
    if (!fallback || fallback.tokens >= AMPLE_LIMIT || !this.sharers.isOwn(value.node) || !isOnlyALimit(value, board))
      return false;
    const { at: node, tokens } = fallback;
    const raised = roomy(tokens, this.sharers.needAt(value.node));
    return this.record(node, tokens, raised, [replaceLimit(node, raised)]);
  }

  /** Nothing reads a limit that is written in the call itself. */
  private refusalOf(limit: number): ts.Node | undefined {
    const [slot] = this.slots;
    if (!slot || slot.node.parent.parent === this.job.request.sink.call) return undefined;
    const raised = roomy(limit, { thinks: this.thinks, ceiling: MAX_OUTPUT });
    return this.board.once(slot.node, `refusal ${raised}`, () => refusalOf(slot, raised));
  }

  private get holdsIfTight(): boolean {
    const { job } = this;
    const movesDefault = mayReachOthers(job) && job.aim?.newId !== undefined && this.roomOf(job)?.onGoal === true;
    const leavesNoText = (limitOf(this.value) ?? Infinity) < THINKING_ROOM;
    return this.thinks && (!job.aim?.runtime || (movesDefault && leavesNoText));
  }

  private giveUp(reason: "no-room" | "limit-checked" | "limit-capped", at: ts.Node): void {
    if (!this.holdsIfTight) return this.reportTightLimit();
    this.job.hold(holdOf(reason, at, { key: this.key, tokens: String(THINKING_ROOM) }));
  }

  private fromNumber(limit: number): boolean {
    return (
      this.inPlace(limit) ||
      this.bySum(limit) ||
      this.byOverride(limit) ||
      this.behindGate(limit) ||
      limit >= AMPLE_LIMIT ||
      this.byOverrideForClaude(limit) ||
      this.byFloorForClaude() ||
      this.byFloorInWrapper() ||
      this.byFloor()
    );
  }

  private inPlace(limit: number): boolean {
    const { node } = this.value;
    if (!ts.isNumericLiteral(node) || !this.sharers.isOwn(node) || !isOnlyALimit(this.value, this.board)) return false;
    const raised = roomy(limit, this.sharers.needAt(node));
    return this.record(node, limit, raised, [replaceLimit(node, raised)]);
  }

  private bySum(limit: number): boolean {
    const slot = this.ownSlot;
    if (!slot || !isFixed(slot)) return false;
    const need = this.sharers.needAt(slot.node);
    if (ts.isNumericLiteral(slot.value)) {
      const raised = roomy(limit, need);
      return this.record(slot.node, limit, raised, [replaceLimit(slot.value, raised)]);
    }
    const { ceiling, thinks } = need;
    const added = Math.min(ceiling - limit, thinks ? THINKING_ROOM : roundUp(limit * (TEXT_GROWTH - 1)));
    return this.record(slot.node, limit, limit + added, wrapOperand(slot.value, ` + ${added}`));
  }

  private byOverride(limit: number): boolean {
    const override = overrideOf(this.job.request.keyOf("maxTokens"), this.value, this.board, "room", bearsUngatedRoom);
    if (!override) return false;
    const raised = roomy(limit, this.sharers.needAt(override.object));
    return this.record(override.object, limit, raised, override.write(String(raised)));
  }

  private byOverrideForClaude(limit: number): boolean {
    const { job, value, board } = this;
    const override = overrideOf(job.request.keyOf("maxTokens"), value, board, "room on Claude", bearsRoomForClaude);
    const gate = override && (this.sharers.claudeGateAt(override.object) ?? this.sharers.gateAt(override.object));
    if (!gate) return false;
    const raised = roomy(limit, this.sharers.needAt(override.object));
    return this.record(override.object, limit, raised, override.write(String(raised), gate));
  }

  private behindGate(limit: number): boolean {
    const { node } = this.value;
    const slot = this.slots.find((it) => isFixed(it) || contains(it.value, node));
    const forClaude = slot && this.sharers.claudeGateAt(slot.node);
    const gate = slot && (forClaude ?? this.sharers.gateAt(slot.node));
    if (!gate) return false;
    const need = this.sharers.needAt(slot.node);
    const raised = roomy(limit, forClaude ? need : { ...need, thinks: need.thinksOnGoal });
    const choice = choiceCode(gate, String(raised));
    const isOperand = !isFixed(slot) && ts.isBinaryExpression(node.parent) && node !== slot.value;
    const old = isFixed(slot) ? slot.value : (node as ts.Expression);
    const edits = isOperand ? wrapValue(old, `(${choice}`, ")") : wrapValue(old, choice, "");
    return this.record(slot.node, limit, raised, [...gate.edits, ...edits]);
  }

  private byFloor(): boolean {
    const slot = this.ownSlot;
    if (!this.thinks || !slot || !isWorkedOut(slot.value)) return false;
    const message = `\`${this.key}\` is now at least ${AMPLE_LIMIT}: thinking counts against it.`;
    this.job.fix(
      "thinking",
      slot.node,
      message,
      wrapValue(slot.value, `${globalCode("Math.max", slot.node)}(`, `, ${AMPLE_LIMIT})`),
    );
    return true;
  }

  private byFloorForClaude(): boolean {
    const slots = this.thinks ? this.slots : [];
    const slot = slots.findLast(
      (it) =>
        isWorkedOut(it.value) &&
        isPortable(it.value, it.node) &&
        this.isUnread(it) &&
        this.sharers.claudeGateAt(it.node),
    );
    const gate = slot && this.sharers.claudeGateAt(slot.node);
    return gate !== undefined && this.floorBehind(gate, slot as Slot);
  }

  /** For a limit that a caller passes for several models: the wrapper, which knows the model, gives it a floor. */
  private byFloorInWrapper(): boolean {
    const [slot] = this.slots;
    if (!slot || !this.roomOf(this.job)?.onGoal || this.job.aim?.runtime || !ts.isIdentifier(unwrap(slot.value)))
      return false;
    const gate = this.sharers.gateAt(slot.node);
    return gate !== undefined && this.floorBehind(gate, slot);
  }

  private floorBehind(gate: Gate, slot: Slot): true {
    const edits = wrapValue(
      slot.value,
      choiceCode(gate, `${globalCode("Math.max", slot.node)}(${slot.value.getText()}, ${AMPLE_LIMIT})`),
      "",
    );
    const message = `\`${this.key}\` is now at least ${AMPLE_LIMIT} on the new model: thinking counts against it.`;
    this.job.fix("thinking", slot.node, message, [...gate.edits, ...edits]);
    return true;
  }

  /** Somebody else's limit is never overridden. */
  private reportTightLimit(): void {
    const { job, value, key, written: at } = this;
    if (!this.thinks) {
      const message = `The same text takes about 30% more tokens, and this \`${key}\` was left as it is. Raise it if calls come near it.`;
      return job.hint("thinking", at, message);
    }
    const advice = `Thinking counts against this \`${key}\`, which was left as it is. Where it is under ${AMPLE_LIMIT}, add about ${THINKING_ROOM}, or replies can be cut off.`;
    if (job.aim?.runtime) job.hint("thinking", at, `On a model that thinks: ${advice}`);
    // No caller in the project passes such a limit.
    else if (value.kind === "unknown" && value.givenTo && !value.gap && !value.part) job.hint("thinking", at, advice);
    else
      job.review(
        "thinking",
        at,
        advice,
        `thinking counts against this limit. Add about ${THINKING_ROOM} where it is set.`,
      );
  }

  private record(at: ts.Node, limit: number, raised: number, edits: Edit[]): true {
    if (raised < limit * LEAST_GROWTH) return true;
    const why = this.thinks ? "thinking counts against it" : "the same text takes about 30% more tokens";
    this.job.fix("thinking", at, `Raised \`${this.key}\` from ${limit} to ${raised}: ${why}.`, edits);
    this.job.settings.set("max_tokens", raised);
    return true;
  }

  private get written(): ts.Node {
    return this.value.slots.at(-1)?.node ?? this.value.node;
  }

  /** The furthest from the request that no other request minds, and that no other code reads. */
  private get ownSlot(): Slot | undefined {
    return this.slots.findLast((slot) => this.sharers.isOwn(slot.node) && this.isUnread(slot));
  }

  private isUnread(slot: Slot): boolean {
    return slot === this.slots[0] || isOnlyALimit({ node: slot.value, frame: slot.frame, slots: [] }, this.board);
  }
}

function isFixed({ value }: Slot): boolean {
  return evaluate(value, anywhereAt(value)).length === 1;
}
