/** Requests are one conversation when one sends another's reply back to the model. */
import { isPushedTo, withSources } from "../flow/arrays.js";
import { remember } from "../model/remember.js";
import type { ts } from "../syntax/compiler.js";
import { contains, enclosingFunction } from "../syntax/nodes.js";
import type { Job } from "./job.js";

export interface Conversation {
  /** The requests whose replies this one sends back; itself too, in a loop. */
  before: Job[];
  /** The requests that send this one's reply back. */
  after: Job[];
}

/** Callers of a helper that replays within itself each have a conversation of their own, unless they pass one list. */
function callerOf({ request }: Job, turn: ts.Node): ts.Node | undefined {
  const { levels } = request;
  const replaying = levels.findIndex(({ call }) => contains(enclosingFunction(call) ?? call.getSourceFile(), turn));
  const given = request
    .field("messages")
    .flatMap(withSources)
    .find(({ kind, frame }) => kind === "array" && !frame.entry);
  if (replaying <= 0) return undefined;
  return given && isPushedTo(given) ? given.node : request.outermostCall;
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
    const isGrown = job.request.field("messages").flatMap(withSources).some(isPushedTo);
    const left = (isGrown ? job.request.reply.replays.filter((turn) => callerOf(job, turn)) : []).flatMap(
      (turn) => sources.get(turn)?.get(callerOf(job, turn)) ?? [],
    );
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
