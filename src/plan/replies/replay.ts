import { holdOf, type Hold } from "../../dialects/hold.js";
import type { Intent } from "../../dialects/intent.js";
import { isNullish, stringIn, type Value } from "../../flow/values.js";
import { writesTo } from "../../flow/variables.js";
import type { Request } from "../../requests/request.js";
import { ts } from "../../syntax/compiler.js";
import { asMethodCall, callTaking, contains, descendants, loopAround, unwrap } from "../../syntax/nodes.js";
import { declarationOf, isReference } from "../../syntax/scope.js";
import type { Board } from "../board.js";
import type { Job } from "../job.js";

function spell(values: readonly Value[]): string {
  return values.map((value) => (isNullish(value) ? "" : withoutCasts(value.node))).join();
}

function withoutCasts(node: ts.Node): string {
  return ts.isArrayLiteralExpression(node)
    ? `[${node.elements.map((it) => unwrap(it).getText()).join()}]`
    : node.getText();
}

export function isSpelledAlike(one: Request, other: Request, field: "system" | "tools"): boolean {
  return spell(one.field(field)) === spell(other.field(field));
}

/** Whether the values are built from something that changes from one turn of the request's loop to the next. */
function variesInLoop(request: Request, values: readonly Value[]): boolean {
  const loop = request.levels.map(({ call }) => loopAround(call)).findLast(Boolean);
  if (!loop || !request.reply.replays.some((turn) => contains(loop, turn))) return false;
  const written = values
    .filter((value) => !isNullish(value))
    .flatMap(({ node, slots }) => [node, ...slots.map(({ value }) => value)]);
  const names = written
    .filter((node) => contains(loop, node))
    .flatMap((node) => descendants(node, ts.isIdentifier).filter(isReference));
  const isTurnState = (name: ts.Identifier): boolean => {
    const declaration = declarationOf(name);
    const isItem = declaration !== undefined && contains(loop, declaration) && !contains(loop.statement, declaration);
    return isItem || (declaration !== undefined && writesTo(declaration).some((write) => contains(loop, write)));
  };
  return names.some(isTurnState);
}

/** Whether the turns of one conversation can force different tools: in a loop, or in calls that pass one history. */
export function variesByTurn(request: Request, name: readonly Value[]): boolean {
  const growsGivenList = (turn: ts.Node): boolean => {
    const list = asMethodCall(callTaking(turn))?.receiver;
    const declaration = list && ts.isIdentifier(list) ? declarationOf(list) : undefined;
    return declaration !== undefined && ts.isParameter(declaration);
  };
  const isOneOfSeveral = stringIn(name) === undefined && new Set(name.map(({ node }) => node)).size > 1;
  return variesInLoop(request, name) || (isOneOfSeveral && request.reply.replays.some(growsGivenList));
}

/** A held turn could not take back the thinking of a migrated one. */
export function moveWithConversation(job: Job, board: Board): void {
  const { before, after } = board.conversationOf(job);
  const laggard = [...before, ...after].find(({ status }) => status === "held");
  if (laggard) board.holdFor(job, laggard, "model", job.request.sink.call, "conversation");
}

/** From 5.5 on, a thinking block is valid only after the `system` and `tools` that it was written under. */
export function differingPrefix(job: Job, { goal, newId }: Intent, board: Board): Hold | undefined {
  const { request } = job;
  if (newId === undefined) return undefined;
  const { after } = board.conversationOf(job);
  const differs = (field: "system" | "tools"): boolean =>
    after.some((later) => !isSpelledAlike(later.request, request, field)) ||
    variesInLoop(request, request.field(field));
  const field = (["system", "tools"] as const).find(differs);
  if (!field) return undefined;
  const at = request.field(field)[0]?.slots[0]?.node ?? request.sink.call;
  return holdOf("prefix-varies", at, { field, target: goal.id });
}
