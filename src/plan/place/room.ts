/** Raises the output limit: for thinking that cannot be turned off, and for text that takes more tokens. */
import { NON_STREAMING_MAX_TOKENS } from "../../claude/sdk.js";
import { holdOf } from "../../dialects/hold.js";
import { THINKING_ROOM } from "../../dialects/intent.js";
import { replace, wrapValue, type Edit } from "../../edits/edit.js";
import { anywhereAt } from "../../flow/anywhere.js";
import { evaluate } from "../../flow/evaluate.js";
import { follow, type Holder } from "../../flow/flow.js";
import { isNullish, type Slot, type Value } from "../../flow/values.js";
import { ts } from "../../syntax/compiler.js";
import {
  callTaking,
  contains,
  dottedName,
  enclosingFunction,
  keyOf,
  operatorOf,
  unwrap,
  wrapped,
} from "../../syntax/nodes.js";
import type { Board } from "../board.js";
import type { Job } from "../job.js";
import { modelGate } from "./gate.js";
import { overrideOf } from "./override.js";
import { nameOf, wishesOf } from "./wishes.js";

const LIMIT_KEY = /^max_?(completion_?|output_?)?tokens$/i;
const PROBE_LIMIT = 32;
const TEXT_GROWTH = 1.3;
/** Every current model can write this much. */
const MAX_OUTPUT = 64_000;

interface Need {
  thinks: boolean;
  ceiling: number;
}

/** What each request turns out to need room for. */
export type RoomOf = (user: Job) => "thinking" | "text" | undefined;

/** A request that only tries the key or the connection: nothing reads the reply that thinking may cut short. */
function isProbe({ request: { sink } }: Job): boolean {
  return sink.sdk !== undefined && sink.answer === "message" && ts.isExpressionStatement(wrapped(sink.call).parent);
}

export function leaveRoom(job: Job, roomOf: RoomOf, board: Board): void {
  for (const value of job.request.field("maxTokens")) {
    // A limit of 0 only warms the cache.
    if (isNullish(value) || limitOf(value) === 0) continue;
    if (isProbe(job) && (limitOf(value) ?? Infinity) <= PROBE_LIMIT) continue;
    if (!raise(job, value, roomOf, board)) reportTightLimit(job, value);
  }
}

function limitOf(value: Value): number | undefined {
  return value.kind === "literal" && typeof value.value === "number" ? value.value : undefined;
}

function keyName({ request }: Job): string {
  return nameOf(request.keyOf("maxTokens"));
}

function ceilingOf({ request }: Job): number {
  const isCapped = request.sink.sdk && !request.streams && request.sink.answer !== "batch";
  return isCapped ? Math.floor(NON_STREAMING_MAX_TOKENS / 1000) * 1000 : MAX_OUTPUT;
}

function roundUp(tokens: number): number {
  const unit = tokens > 2000 ? 1000 : 100;
  return Math.ceil(tokens / unit) * unit;
}

/** A round limit with the room that is needed. */
function roomy(limit: number, { thinks, ceiling }: Need): number {
  const wanted = thinks ? Math.round((limit + THINKING_ROOM) / 1000) * 1000 : roundUp(limit * TEXT_GROWTH);
  return Math.min(ceiling, wanted);
}

/** A higher limit harms no request that moves. */
function bearsRoom(user: Job): boolean {
  return (
    user.aim?.newId !== undefined ||
    wishesOf(user, "leave-room", "any").length > 0 ||
    user.request.sink.answer === "count"
  );
}

/** What all who want room at `node` need together, so that they ask for one edit. */
function needAt(node: ts.Node, roomOf: RoomOf, board: Board): Need {
  return board.once(node, "room needed", () => {
    const users = [...board.usersOf(node)].filter(bearsRoom);
    return {
      thinks: users.some((user) => roomOf(user) === "thinking"),
      ceiling: Math.min(...new Set(users.map(ceilingOf))),
    };
  });
}

/** False if the limit stays as it is although it may be too tight. */
function raise(job: Job, value: Value, roomOf: RoomOf, board: Board): boolean {
  const limit = limitOf(value);
  const isOwn = (node: ts.Node): boolean => !board.dissenter(node, "room", bearsRoom);
  const slots = value.slots.filter(({ guard }) => !guard);
  const slot = slots.findLast(({ node }) => isOwn(node));
  const why = job.thinksNow ? "thinking counts against it" : "the same text takes about 30% more tokens";
  if (limit === undefined) {
    if (!job.thinksNow || !slot || !isWorkedOut(slot.value)) return false;
    const floor = 2 * THINKING_ROOM;
    const edits = wrapValue(slot.value, "Math.max(", `, ${floor})`);
    job.fix("thinking", slot.node, `\`${keyName(job)}\` is now at least ${floor}: ${why}.`, edits);
    return true;
  }
  const record = (at: ts.Node, raised: number, edits: Edit[]): boolean => {
    if (raised <= limit) return true;
    job.fix("thinking", at, `Raised \`${keyName(job)}\` from ${limit} to ${raised}: ${why}.`, edits);
    job.settings.set("max_tokens", raised);
    return true;
  };
  if (ts.isNumericLiteral(value.node) && isOwn(value.node) && isOnlyALimit(value, board)) {
    const raised = roomy(limit, needAt(value.node, roomOf, board));
    return record(value.node, raised, [replace(value.node, digitsLike(value.node, raised))]);
  }
  const isFixed = ({ value: written }: Slot): boolean => evaluate(written, anywhereAt(written)).length === 1;
  if (slot && isFixed(slot)) {
    const need = needAt(slot.node, roomOf, board);
    const added = Math.min(need.ceiling - limit, need.thinks ? THINKING_ROOM : roundUp(limit * (TEXT_GROWTH - 1)));
    return record(slot.node, limit + added, wrapOperand(slot.value, ` + ${added}`));
  }
  const override = overrideOf(job.request.keyOf("maxTokens"), value, board, "room", bearsRoom);
  if (override) {
    const raised = roomy(limit, needAt(override.object, roomOf, board));
    return record(override.object, raised, override.write(String(raised)));
  }
  const written = slots.find((it) => isFixed(it) || contains(it.value, value.node));
  const isAmple = limit >= 2 * THINKING_ROOM;
  if (!needsRoomOnGoal(job)) return isAmple;
  const gate = written && modelGate(job, board, written.node, "room", (user) => roomOf(user) !== undefined);
  if (!written || !gate) return isAmple || floorInWrapper(job, slots[0], roomOf, board);
  const raised = roomy(limit, needAt(written.node, roomOf, board));
  const choice = `${gate.condition} ? ${raised} : `;
  const isOperand = ts.isBinaryExpression(value.node.parent) && value.node !== written.value;
  const edits = isFixed(written)
    ? wrapValue(written.value, choice, "")
    : wrapValue(value.node as ts.Expression, isOperand ? `(${choice}` : choice, isOperand ? ")" : "");
  return record(written.node, raised, [...gate.edits, ...edits]);
}

/** For a limit that a caller passes for several models: the wrapper, which knows the model, gives it a floor. */
function floorInWrapper(job: Job, slot: Slot | undefined, roomOf: RoomOf, board: Board): boolean {
  if (!slot || !job.thinksNow || job.aim?.runtime || !ts.isIdentifier(slot.value)) return false;
  const gate = modelGate(job, board, slot.node, "room", (user) => roomOf(user) !== undefined);
  if (!gate) return false;
  const floor = 2 * THINKING_ROOM;
  const edits = wrapValue(slot.value, `${gate.condition} ? Math.max(${slot.value.text}, ${floor}) : `, "");
  const message = `\`${keyName(job)}\` is now at least ${floor} on the new model: thinking counts against it.`;
  job.fix("thinking", slot.node, message, [...gate.edits, ...edits]);
  return true;
}

/** Where the goal's thinking is turned off, the room is for other models, which a test of the id would not serve. */
function needsRoomOnGoal({ aim, settings }: Job): boolean {
  const isOff = aim?.offOnGoal !== undefined && settings.get("thinking") !== undefined && aim.startsThinking;
  return !isOff || aim.needsTextRoom;
}

/** Somebody else's limit is never overridden. */
function reportTightLimit(job: Job, value: Value): void {
  const at = value.slots.at(-1)?.node ?? value.node;
  if (!job.thinksNow) {
    const message = `The same text takes about 30% more tokens, and this \`${keyName(job)}\` was left as it is. Raise it if calls come near it.`;
    return job.hint("thinking", at, message);
  }
  if (limitOf(value) !== undefined && !job.aim?.runtime)
    return job.hold(holdOf("no-room", at, { key: keyName(job), tokens: String(THINKING_ROOM) }));
  const advice = `Thinking counts against this \`${keyName(job)}\`, which was left as it is. Where it is under ${2 * THINKING_ROOM}, add about ${THINKING_ROOM}, or replies can be cut off.`;
  if (job.aim?.runtime) job.hint("thinking", at, `On a model that thinks: ${advice}`);
  else job.review("thinking", at, advice);
}

/** Arithmetic on lengths and numbers in the code, which nobody sets from outside. */
function isWorkedOut(expression: ts.Expression): boolean {
  const node = unwrap(expression);
  if (ts.isBinaryExpression(node))
    return "+-*/".includes(operatorOf(node) ?? "?") && [node.left, node.right].every(isWorkedOut);
  if (ts.isCallExpression(node))
    return dottedName(node.expression).startsWith("Math.") && node.arguments.every(isWorkedOut);
  if (ts.isPropertyAccessExpression(node) && node.name.text === "length") return true;
  const values = evaluate(node, anywhereAt(node));
  const isDerived = (value: Value): boolean =>
    value.node !== node && ts.isExpression(value.node) && isWorkedOut(value.node);
  return (
    values.length > 0 && values.every((value) => value.kind === "literal" || (values.length === 1 && isDerived(value)))
  );
}

/** A constant with other uses, such as in a prompt, is raised at the request. */
function isOnlyALimit({ node, frame, slots }: Value, board: Board): boolean {
  const holder = wrapped(node).parent;
  const isInBody =
    slots.length === 1 && slots.some(({ value }) => contains(value, node)) && board.isPartOfRequest(holder.parent);
  if (isInBody && frame !== anywhereAt(node)) return true;
  return board.once(node, "only a limit", () => {
    const { holders, escapes } = follow([{ node, frame }]);
    const isOtherCall = (escape: Holder): boolean => {
      const call = callTaking(escape.node);
      if (!call) return true;
      return (
        board.usersOf(call).size + board.usersOf(escape.node).size === 0 &&
        !/^(JSON\.stringify|console\.\w+)$/.test(dottedName(call.expression))
      );
    };
    // Another provider's request takes the limit within a body of its own.
    const isOtherBody = ({ node: body, path }: Holder): boolean =>
      path.some((key) => LIMIT_KEY.test(key ?? "")) &&
      !ts.findAncestor(body, (it) => board.isPartOfRequest(it)) &&
      !(callTaking(body)?.expression.getText() ?? "console.").startsWith("console.");
    const isUsedElsewhere = (escape: Holder): boolean =>
      escape.path.length === 0 ? isOtherCall(escape) : isOtherBody(escape);
    return !holders.some(isComputedWith) && !escapes.some(isUsedElsewhere) && !isPinnedByTest(holder, board);
  });
}

/** Whether a test asserts the value of the constant itself. */
function isPinnedByTest(holder: ts.Node, { project }: Board): boolean {
  const name = ts.isVariableDeclaration(holder) ? keyOf(holder) : undefined;
  if (name === undefined || enclosingFunction(holder)) return false;
  const assertions = [`expect(${name})`, `qual(${name},`];
  return assertions.flatMap((it) => project.search.filesWith(it)).some((path) => project.isTest(path));
}

function isComputedWith({ node: { parent } }: Holder): boolean {
  return (
    ts.isTemplateSpan(parent) ||
    (ts.isBinaryExpression(parent) && !["??", "||", "="].includes(operatorOf(parent) ?? ""))
  );
}

function digitsLike(literal: ts.Node, tokens: number): string {
  return literal.getText().includes("_") ? tokens.toLocaleString("en-US").replaceAll(",", "_") : String(tokens);
}

function wrapOperand(value: ts.Expression, suffix: string): Edit[] {
  const isLoose = ts.isConditionalExpression(value) || (ts.isBinaryExpression(value) && operatorOf(value) !== "+");
  return wrapValue(value, isLoose ? "(" : "", (isLoose ? ")" : "") + suffix);
}
