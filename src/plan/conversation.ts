/** Requests are one conversation when one sends another's reply back to the model. */
import { isPushedTo, withSources } from "../flow/arrays.js";
import { evaluate } from "../flow/evaluate.js";
import type { Value } from "../flow/values.js";
import { remember } from "../model/remember.js";
import type { Request } from "../requests/request.js";
import { ts } from "../syntax/compiler.js";
import { asMethodCall, callTaking, contains, enclosingFunction, isThis } from "../syntax/nodes.js";
import { declarationOf, ownerOfThis } from "../syntax/scope.js";
import type { Job } from "./job.js";

export interface Conversation {
  /** The requests whose replies this one sends back; itself too, in a loop. */
  before: Job[];
  /** The requests that send this one's reply back. */
  after: Job[];
}

/** The level whose function writes the turn. A caller at the top of the file has that function inside it too. */
function levelWriting({ levels }: Request, turn: ts.Node): number {
  const own = levels.findLastIndex(({ call }) => contains(enclosingFunction(call) ?? call.getSourceFile(), turn));
  // The function may send its requests from callbacks alone.
  const writer = enclosingFunction(turn);
  return Math.max(own, writer ? levels.findIndex(({ call }) => contains(writer, call)) : -1);
}

/** The lists that the messages are made from, and the one that the turn is added to, as a copy of it may be sent. */
function historiesOf(request: Request, turn: ts.Node): Value[] {
  const push = asMethodCall(callTaking(turn));
  const level = request.levels[levelWriting(request, turn)];
  const grown = push?.name === "push" && level ? evaluate(push.receiver, level.frame) : [];
  return [...request.field("messages"), ...grown].flatMap(withSources);
}

/** Callers of a helper that replays within itself each have a conversation of their own, unless they pass one list. */
function callerOf({ request }: Job, turn: ts.Node): ts.Node | undefined {
  if (levelWriting(request, turn) <= 0) return undefined;
  const histories = historiesOf(request, turn).filter(({ kind }) => kind === "array");
  const given = histories.find((it) => !it.frame.entry && isPushedTo(it));
  return instanceKeeping(histories, request, turn) ?? given?.node ?? request.outermostCall;
}

/** A field keeps its list from one call of a method to the next, unless the way to the request starts a new one. */
function instanceKeeping(histories: readonly Value[], request: Request, turn: ts.Node): ts.Node | undefined {
  const { levels } = request;
  const isInField = ({ sightings }: Value): boolean => sightings.some(({ keeper }) => ts.isClassLike(keeper));
  const isFresh = ({ node }: Value): boolean =>
    ts.isArrayLiteralExpression(node) &&
    !node.elements.some(ts.isSpreadElement) &&
    levels.some(({ call }) => enclosingFunction(call) === enclosingFunction(node));
  const kept = histories.filter(isInField);
  if (kept.length === 0 || kept.some(isFresh)) return undefined;
  const receiver = asMethodCall(levels[levelWriting(request, turn) - 1]?.call)?.receiver;
  if (receiver && isThis(receiver)) return ownerOfThis(receiver);
  return receiver && ts.isIdentifier(receiver) ? declarationOf(receiver) : undefined;
}

export function findConversations(jobs: readonly Job[]): Map<Job, Conversation> {
  const conversations = new Map(jobs.map((job): [Job, Conversation] => [job, { before: [], after: [] }]));
  const sources = new Map<ts.Node, Map<ts.Node | undefined, Job[]>>();
  for (const job of jobs) {
    for (const turn of job.request.reply.replays) {
      const byCaller = remember(sources, turn, () => new Map<ts.Node | undefined, Job[]>());
      remember(byCaller, callerOf(job, turn), () => []).push(job);
    }
  }
  for (const job of sources.size > 0 ? jobs : []) {
    const earlier = job.request.turns.flatMap(({ node }) => sources.get(node)?.get(callerOf(job, node)) ?? []);
    // A helper that adds its reply to the caller's list leaves it there for the next call.
    const isLeft = (turn: ts.Node): boolean =>
      callerOf(job, turn) !== undefined && historiesOf(job.request, turn).some(isPushedTo);
    const left = job.request.reply.replays
      .filter(isLeft)
      .flatMap((turn) => sources.get(turn)?.get(callerOf(job, turn)) ?? []);
    for (const source of new Set([
      ...earlier,
      ...left.filter(({ request }) => request.outermostCall !== job.request.outermostCall),
    ])) {
      conversations.get(job)?.before.push(source);
      conversations.get(source)?.after.push(job);
    }
  }
  return conversations;
}
