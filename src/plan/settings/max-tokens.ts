import { anywhereAt, anywhereIn } from "../../flow/anywhere.js";
import { ts } from "../../syntax/compiler.js";
import { evaluate } from "../../flow/evaluate.js";
import { follow, type Holder } from "../../flow/flow.js";
import { callTaking, dottedName, operatorOf, wrapped } from "../../syntax/nodes.js";
import { isNullish, type Value } from "../../flow/values.js";
import { NON_STREAMING_MAX_TOKENS } from "../../claude/sdk.js";
import { replace, wrapValue } from "../../edits/edit.js";
import type { Board } from "../board.js";
import { takesMoreTokens, type Intent } from "../intent.js";
import type { Job } from "../job.js";
import { grouped } from "../../reports/wording.js";

const THINKING_ROOM = 4000;
const TEXT_GROWTH = 1.3;
/** Every current model can write this much. */
const MAX_OUTPUT = 64_000;

/** Raises `max_tokens` for thinking that cannot be turned off, and for the longer tokenisation of a forced call. */
export function leaveRoom(job: Job, intent: Intent, board: Board): void {
  const { request } = job;
  if (takesMoreTokens(request.model, intent.goal) && intent.newId)
    job.effects.push(
      "The same text takes about 30% more tokens than on 4.6 and earlier. Check tight `max_tokens` limits and budgets.",
    );
  if (!job.thinksNow && !needsTextRoom(job)) return;
  for (const value of request.field("maxTokens").filter((it) => !isNullish(it))) raise(job, board, value);
}

function needsTextRoom({ aim }: Job): boolean {
  return aim !== undefined && aim.needsTextRoom && (aim.unforce || aim.newId !== undefined);
}

/** Judged from the intent, since other users' drafts may not exist yet. */
function mayThink(user: Job, asker: Job): boolean {
  return user === asker ? user.thinksNow : user.aim?.startsThinking === true && !user.aim.off;
}

function ceilingOf({ request }: Job): number {
  return request.sink.sdk && !request.streams && request.sink.answer !== "batch"
    ? NON_STREAMING_MAX_TOKENS
    : MAX_OUTPUT;
}

function isOnlyALimit({ node, frame }: Value, board: Board): boolean {
  const { holders, escapes } = follow([{ node, frame }]);
  const isComputedWith = ({ node: { parent } }: Holder): boolean =>
    ts.isBinaryExpression(parent) && !/^(\?\?|\|\||=)$/.test(operatorOf(parent) ?? "");
  const isOtherCall = (escape: Holder): boolean => {
    const call = callTaking(escape.node);
    return (
      !call ||
      (board.usersOf(call).size === 0 &&
        board.usersOf(escape.node).size === 0 &&
        dottedName(call.expression) !== "JSON.stringify")
    );
  };
  return !holders.some(isComputedWith) && !escapes.some(isOtherCall);
}

function raise(job: Job, board: Board, value: Value): void {
  const needsRoom = (user: Job): boolean => user.aim !== undefined && (needsTextRoom(user) || user.aim.startsThinking);
  const isOwn = (node: ts.Node): boolean =>
    !board.dissenter(node, "room", (user) => needsRoom(user) || user.request.sink.answer === "count");
  const holder = wrapped(value.node).parent;
  // A constant with other uses is raised at the request.
  const isNamed =
    ts.isVariableDeclaration(holder) || ts.isEnumMember(holder) || value.frame === anywhereIn(board.project);
  const isInline =
    ts.isNumericLiteral(value.node) &&
    (!isNamed || board.once(value.node, "only a limit", () => isOnlyALimit(value, board)));
  const slots = value.slots.filter(({ guard }) => !guard);
  // A higher limit harms no request that shares it, but one that is held or ignored stays as it is where it can.
  const mayShare =
    job.thinksNow ||
    !board.dissenter(value.node, "free to raise", ({ status }) => status === "active" || status === "idle");
  const slot = slots.findLast(({ node }) => isOwn(node)) ?? (mayShare ? slots.at(-1) : undefined);
  const inPlace = isInline && (isOwn(value.node) || (mayShare && !slots.some(({ node }) => isOwn(node))));
  const place = inPlace ? value.node : slot?.node;
  if (!place) return;

  const sharers = board.once(place, "room needs", () => {
    const users = [...board.usersOf(place)];
    return {
      text: users.some(needsTextRoom),
      thinks: users.some((user) => mayThink(user, job)),
      ceiling: Math.min(...new Set(users.map(ceilingOf))),
    };
  });
  const { ceiling, text } = sharers;
  const thinks = sharers.thinks || job.thinksNow;
  const why = thinks ? "thinking counts against it" : "the same text takes about 30% more tokens";
  // The figure that the reader sees is round: the new limit, or what is added to a constant.
  const roundUp = (tokens: number): number => Math.ceil(tokens / 100) * 100;
  const withText = (limit: number): number =>
    inPlace ? roundUp(limit * TEXT_GROWTH) : limit + roundUp(limit * (TEXT_GROWTH - 1));
  const roomy = (limit: number): number =>
    Math.min(ceiling, (text ? withText(limit) : limit) + (thinks ? THINKING_ROOM : 0));
  const atSlot = slot ? evaluate(slot.value, anywhereAt(slot.node)) : [];
  const limit =
    value.kind === "literal" && typeof value.value === "number" && (inPlace || atSlot.length === 1)
      ? value.value
      : undefined;

  if (limit !== undefined && roomy(limit) > limit) {
    const raised = roomy(limit);
    const digits = value.node.getText().includes("_") ? grouped(raised, "_") : String(raised);
    const edits = inPlace || !slot ? [replace(value.node, digits)] : wrapOperand(slot.value, ` + ${raised - limit}`);
    job.fix("thinking", place, `Raised \`max_tokens\` from ${limit} to ${raised}: ${why}.`, edits);
    job.settings.set("max_tokens", raised);
  } else if (limit === undefined && job.thinksNow && slot && !slot.value.getText().startsWith("Math.max(")) {
    const floor = 2 * THINKING_ROOM;
    job.fix(
      "thinking",
      place,
      `\`max_tokens\` is now at least ${floor}: ${why}.`,
      wrapValue(slot.value, "Math.max(", `, ${floor})`),
    );
  }
}

function wrapOperand(value: ts.Expression, suffix: string): ReturnType<typeof wrapValue> {
  const isLoose =
    ts.isConditionalExpression(value) ||
    (ts.isBinaryExpression(value) && value.operatorToken.kind !== ts.SyntaxKind.PlusToken);
  return wrapValue(value, isLoose ? "(" : "", (isLoose ? ")" : "") + suffix);
}
