/** Assistant turns that only record a conversation: a user turn is added after them on every way to the request. */
import { withSources } from "../flow/arrays.js";
import { callersOf } from "../flow/callers.js";
import { testsAround } from "../flow/conditions.js";
import { evaluate } from "../flow/evaluate.js";
import { mutationsOf } from "../flow/mutations.js";
import { membersOf } from "../flow/objects.js";
import { stringIn, type Mutation, type Value } from "../flow/values.js";
import type { ts } from "../syntax/compiler.js";
import { callTaking, contains, enclosingFunction, loopAround } from "../syntax/nodes.js";

const MAX_CALLS = 6;

/** The places where the roles of such turns are written. `send` is the call that sends `lists`. */
export function recordedRoles(lists: readonly Value[], send: ts.Node): Set<ts.Node> {
  const pushes = lists
    .flatMap(withSources)
    .flatMap((list) => mutationsOf(list))
    .filter(({ kind }) => kind === "append");
  const histories = [...new Set(pushes.map(({ keeper }) => keeper))].map((keeper) =>
    pushes.filter((push) => push.keeper === keeper),
  );
  const closed = histories.filter((history) => new History(history).endsWithUserAt(send));
  return new Set(closed.flatMap((history) => history.flatMap(rolesAddedBy).map(({ node }) => node)));
}

function rolesAddedBy({ values, frame }: Mutation): Value[] {
  const last = values.at(-1);
  return last ? membersOf(evaluate(last, frame), "role") : [];
}

function callsOf(node: ts.Node): ts.Node[] | undefined {
  const fn = enclosingFunction(node);
  const taker = fn && callTaking(fn);
  if (!fn || taker) return taker && [taker];
  const { calls, gaps, open } = callersOf(fn);
  return open || gaps.length > 0 ? undefined : calls;
}

class History {
  private readonly userPushes: ts.Node[];
  /** The other pushes, and the calls that lead to one. */
  private readonly others = new Set<ts.Node>();

  constructor(pushes: readonly Mutation[]) {
    const isOfUser = (push: Mutation): boolean => stringIn(rolesAddedBy(push)) === "user";
    this.userPushes = pushes.filter(isOfUser).map(({ node }) => node);
    for (const push of pushes) if (!isOfUser(push)) this.others.add(push.node);
    for (const node of this.others) {
      const fn = enclosingFunction(node);
      const { calls = [], takers = [] } = fn ? callersOf(fn) : {};
      for (const call of [...calls, ...takers]) this.others.add(call);
    }
  }

  endsWithUserAt(node: ts.Node, depth = 0): boolean {
    const isBeside = (it: ts.Node): boolean =>
      enclosingFunction(it) === enclosingFunction(node) && it.getSourceFile() === node.getSourceFile();
    const isSure = (push: ts.Node): boolean =>
      push.end <= node.pos && testsAround(push, node).length === 0 && contains(loopAround(push) ?? node, node);
    const opening = this.userPushes
      .filter((push) => isBeside(push) && isSure(push))
      .toSorted((a, b) => b.pos - a.pos)[0];
    const loop = loopAround(node);
    const end = loop && !(opening && contains(loop, opening)) ? loop.end : node.pos;
    const isBetween = (it: ts.Node): boolean => isBeside(it) && it.pos >= (opening?.end ?? 0) && it.end <= end;
    if ([...this.others].some(isBetween)) return false;
    if (opening) return true;
    const calls = depth < MAX_CALLS ? callsOf(node) : undefined;
    return calls !== undefined && calls.every((call) => this.endsWithUserAt(call, depth + 1));
  }
}
