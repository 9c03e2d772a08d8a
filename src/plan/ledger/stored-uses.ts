/** The Id proof for an id in a configuration file. It starts where the code reads the value. */
import { anywhereAt } from "../../flow/anywhere.js";
import { evaluate } from "../../flow/evaluate.js";
import { follow, readsOf } from "../../flow/flow.js";
import type { Value } from "../../flow/values.js";
import { uniqueBy } from "../../model/unique.js";
import type { Move } from "../../requests/ids/move.js";
import type { ts } from "../../syntax/compiler.js";
import { isAccess, keyOf } from "../../syntax/nodes.js";
import { sourceOf } from "../../syntax/source.js";
import type { Board } from "../board.js";
import { followId, usesOf } from "../ids/follow-id.js";
import { joined, type Following } from "../ids/following.js";
import { unseenUses } from "../ids/move-id.js";
import type { Job } from "../job.js";
import { RULE, type Repair } from "./book.js";
import { VARIABLE, type Stored } from "./defaults.js";
import { whyItStays } from "./readers.js";

/** Deeper members are rare, and each level is a search. */
const MAX_DEPTH = 4;

function wholesOf(value: Value): Value[] {
  if (value.kind === "unknown" && value.part) return [value.part.of];
  return isAccess(value.node) ? evaluate(value.node.expression, value.frame) : [];
}

/** An environment variable is the same wherever it is read. */
function readsOfVariable({ node }: Value, name: string): ts.Node[] {
  const { project } = sourceOf(node);
  const sources = project.programAt(project.search.filesWith(name));
  return sources
    .flatMap(({ identifiers }) => identifiers.get(name) ?? [])
    .flatMap(({ parent }) => (isAccess(parent) ? parent : []));
}

/** The read that gives the value, and the other reads of that member of the same object. */
function readsLike(value: Value, depth = MAX_DEPTH): ts.Node[] {
  const key = keyOf(value.node);
  if (key === undefined || depth === 0) return [value.node];
  if (VARIABLE.test(key)) return [value.node, ...readsOfVariable(value, key)];
  const wholes = wholesOf(value).flatMap((whole) => readsLike(whole, depth - 1));
  const { holders } = follow(wholes.map((node) => ({ node, frame: anywhereAt(node) })));
  return [value.node, ...readsOf(holders, key).map(({ node }) => node)];
}

function followRead(board: Board, read: ts.Node, move: Move): Following {
  // Where it is deployed the value may still be the old id, so nothing that is keyed by it changes in place.
  const kept = usesOf(board, read, move).aliases;
  return joined([followId(board, [read], move, kept), unseenUses(board, read, move)]);
}

/** The edits that move the id and all that depends on it, or why there are none. */
export function repairOfStored(
  board: Board,
  stored: Stored,
  readers: readonly Job[],
  move: Move,
  prices: Following,
): Repair | string {
  const sources = readers.flatMap(({ request }) => request.runtimeIds).filter((it) => it.kind !== "literal");
  const reads = uniqueBy(sources, ({ node }) => node).flatMap((it) =>
    board.once(it.node, "reads like", () => readsLike(it)),
  );
  const plan = joined([
    prices,
    ...[...new Set(reads)].map((it) =>
      board.once(it, `read ${move.from} ${move.to}`, () => followRead(board, it, move)),
    ),
  ]);
  const [hold] = plan.holds;
  if (hold) return whyItStays(board, move.from, hold);
  const { mention } = stored;
  const message = `Moved this default from ${move.from} to ${move.to}.`;
  return {
    ...plan,
    textEdits: [{ path: mention.path, start: mention.offset, end: mention.end, text: move.to }, ...plan.textEdits],
    notes: [{ rule: RULE, status: "fixed", at: mention, message }, ...plan.notes],
  };
}
