/** Turns a forced choice into `auto`: where it is written, else at the request, else behind a test of the model. */
import type { Forcing } from "../../dialects/dialect.js";
import { holdOf } from "../../dialects/hold.js";
import { objectCode } from "../../edits/code.js";
import {
  addItem,
  append,
  commentsIn,
  prepend,
  removeItem,
  replace,
  replaceString,
  replaceValue,
  type Edit,
} from "../../edits/edit.js";
import { allowKey, allowTag, tagCode } from "../../edits/typed.js";
import { anywhereIn } from "../../flow/anywhere.js";
import { evaluate } from "../../flow/evaluate.js";
import { typesAlong } from "../../flow/expected.js";
import { pastLimits } from "../../flow/far.js";
import { follow, readsOf } from "../../flow/flow.js";
import { membersOf } from "../../flow/objects.js";
import { isPure } from "../../flow/portable.js";
import { stringIn, type Value } from "../../flow/values.js";
import { ts } from "../../syntax/compiler.js";
import { keyOf, propertyOf, stringOf, unwrap, valueOfProperty, wrapped } from "../../syntax/nodes.js";
import type { Board } from "../board.js";
import type { Job } from "../job.js";
import { modelGate } from "../place/gate.js";
import { overrideOf } from "../place/override.js";
import { needsSingleCall } from "../replies/single-call.js";
import { describe, keepsForcing } from "./forcing.js";

const RULE = "forced-tool-choice";
const ONE_CALL = "disable_parallel_tool_use";

export function makeAuto(job: Job, forcing: Forcing, board: Board): void {
  const { node, frame } = forcing.value;
  const flow = follow([{ node, frame }]);
  const reader = ["name", "type", "tool"].flatMap((key) => readsOf(pastLimits(flow).holders, key))[0];
  if (reader) return job.hold(holdOf("choice-is-read", reader.node, {}));
  if (!isRewritable(node, board)) return job.hold(holdOf("choice-in-parts", node, {}));

  const keeper = keeperOf(node, board);
  const edits = keeper ? besideKeeper(job, forcing.value, node, board) : inPlace(job, node, board);
  if (!edits) return board.holdFor(job, stoppedUserOf(node, board) ?? (keeper as Job), RULE, node, "`tool_choice`");
  const widened = job.request.dialect.choices.typeKey ? allowTag(typesAlong(flow), "auto") : [];
  const message = `The choice is \`auto\`, which ${job.intent?.goal.id} accepts, and the prompt asks for a call of ${describe(forcing)}.`;
  job.fix(RULE, node, message, [...edits, ...widened]);
}

/** Whatever else its `type` can be would turn into `auto` with it. */
function isRewritable(node: ts.Node, board: Board): node is ts.ObjectLiteralExpression {
  if (!ts.isObjectLiteralExpression(node) || node.properties.some(ts.isSpreadAssignment)) return false;
  return membersOf(evaluate(node, anywhereIn(board.project)), "type").every((tag) => stringIn([tag]) !== "none");
}

function keeperOf(node: ts.Node, board: Board): Job | undefined {
  return board.dissenter(node, "unforces", (user) => !keepsForcing(user));
}

function stoppedUserOf(node: ts.Node, board: Board): Job | undefined {
  return board.dissenter(node, "not held", ({ status }) => status !== "held" && status !== "ignored");
}

/** Forcing by name gave one call, and some user answers only one. */
function wantsOneCall(job: Job, choice: ts.Node, board: Board): boolean {
  const bearsSeveral = (user: Job): boolean => !user.aim?.unforce || !needsSingleCall(user.request);
  return (
    job.request.dialect.choices.limitsCalls && board.dissenter(choice, "several calls", bearsSeveral) !== undefined
  );
}

function autoCode(job: Job, choice: ts.ObjectLiteralExpression, board: Board): string {
  if (!job.request.dialect.choices.typeKey) return objectCode({ auto: "{}" }, choice);
  const given = valueOfProperty(propertyOf(choice, ONE_CALL))?.getText();
  const oneCall = given ?? (wantsOneCall(job, choice, board) ? "true" : undefined);
  return objectCode({ type: tagCode("auto", choice), ...(oneCall && { [ONE_CALL]: oneCall }) }, choice);
}

function besideKeeper(job: Job, forced: Value, choice: ts.ObjectLiteralExpression, board: Board): Edit[] | undefined {
  const auto = autoCode(job, choice, board);
  const own = forced.slots.findLast(
    ({ node, value, guard }) =>
      job.request.alwaysForced && ts.isIdentifier(unwrap(value)) && !guard && !keeperOf(node, board),
  );
  if (own) return [replaceValue(own.value, auto)];
  const unforces = (user: Job): boolean => user.aim?.unforce === true && user.request.alwaysForced;
  const override = overrideOf(job.request.keyOf("choice"), forced, board, "auto", unforces);
  if (override) return override.write(auto);
  const gate = stoppedUserOf(choice, board) ? undefined : modelGate(job, board, choice, "forcing", keepsForcing);
  const whole = wrapped(choice);
  return (
    gate && [...gate.edits, prepend(whole, `${gate.unbracketed ?? gate.condition} ? `), append(whole, ` : ${auto}`)]
  );
}

function inPlace(job: Job, choice: ts.ObjectLiteralExpression, board: Board): Edit[] {
  const type = valueOfProperty(propertyOf(choice, "type"));
  const addsOneCall = wantsOneCall(job, choice, board) && !propertyOf(choice, ONE_CALL);
  const hasOptions = choice.properties.some((it) => !["type", "name", "tool", "any"].includes(keyOf(it) ?? ""));
  const collapsed = hasOptions || addsOneCall ? undefined : withoutFork(choice, board);
  if (collapsed) return [collapsed];
  if (!job.request.dialect.choices.typeKey || !type) return [replace(choice, autoCode(job, choice, board))];

  const literal = unwrap(type);
  const allowed = addsOneCall ? (allowKey(choice, ONE_CALL, "boolean") ?? []) : [];
  const fitsOneLine =
    !hasOptions && choice.getText().includes("\n") && commentsIn(choice).length === 0 && literal === type;
  if (fitsOneLine) return [replace(choice, autoCode(job, choice, board)), ...allowed];
  const keepsQuotes = ts.isStringLiteralLike(literal) && (literal === type || type.getText().endsWith(" as const"));
  const name = propertyOf(choice, "name");
  return [
    keepsQuotes ? replaceString(literal, "auto") : replaceValue(type, tagCode("auto", choice)),
    ...(name ? [removeItem(name)] : []),
    ...(addsOneCall ? [addItem(choice, `${ONE_CALL}: true`, type.parent), ...allowed] : []),
  ];
}

/** With both arms `auto`, nothing is left to decide. */
function withoutFork(choice: ts.ObjectLiteralExpression, board: Board): Edit | undefined {
  const fork = wrapped(choice).parent;
  if (!ts.isConditionalExpression(fork) || !isPure(fork.condition)) return undefined;
  const other = unwrap(wrapped(choice) === fork.whenTrue ? fork.whenFalse : fork.whenTrue);
  if (!ts.isObjectLiteralExpression(other)) return undefined;
  const tag = stringOf(unwrap(valueOfProperty(propertyOf(other, "type")) ?? other));
  if (tag === "auto" && other.properties.length === 1) return replace(fork, wrapped(other).getText());
  const isPlain = other.properties.every((it) => ["type", "name"].includes(keyOf(it) ?? ""));
  const isUnforcedToo =
    (tag === "tool" || tag === "any") && isPlain && board.usersOf(other).size > 0 && !keeperOf(other, board);
  const bearSeveral = [...board.usersOf(other)].every((user) => !needsSingleCall(user.request));
  return isUnforcedToo && bearSeveral
    ? replace(fork, objectCode({ type: tagCode("auto", choice) }, choice))
    : undefined;
}
