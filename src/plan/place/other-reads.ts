/** Code that reads a setting for a purpose of its own, and would break without it. */
import { anywhereAt } from "../../flow/anywhere.js";
import { expectedType } from "../../flow/expected.js";
import { followFar } from "../../flow/far.js";
import { follow, followLocally, readsOf, type Holder, type Start } from "../../flow/flow.js";
import type { Slot } from "../../flow/values.js";
import { ts } from "../../syntax/compiler.js";
import { accessOn, callTaking, contains, descendants, isAssignment, keyOf, stringOf } from "../../syntax/nodes.js";
import { sourceOf } from "../../syntax/source.js";
import type { Board } from "../board.js";

export function otherReadOf({ node }: Slot, board: Board): ts.Node | undefined {
  const object = node.parent;
  const key = keyOf(node);
  if (key === undefined || !ts.isObjectLiteralExpression(object)) return undefined;
  return board.once(node, "other read", () => {
    const { holders } = followFar({ node: object, frame: anywhereAt(object) });
    const reads = readsOf(holders, key).filter((read) => !board.project.isTest(sourceOf(read.node).path));
    const breaks = (read: Start): boolean => {
      const uses = followLocally([read]).holders.map((use) => use.node);
      if (uses.some(needsValue)) return true;
      return hasInferredType(object, read) && !uses.some((use) => isSent(use, key, board));
    };
    return reads.find(breaks)?.node ?? typedMentionOf(key, object, holders);
  });
}

/** As in `pick(settings, ["temperature"])`, where the compiler checks the string against the literal's own type. */
function typedMentionOf(
  key: string,
  object: ts.ObjectLiteralExpression,
  holders: readonly Holder[],
): ts.Node | undefined {
  const isKey = (node: ts.Node): node is ts.Node => stringOf(node) === key;
  const beside = ({ node }: Holder): readonly ts.Node[] => {
    const type = ts.findAncestor(node, ts.isIndexedAccessTypeNode);
    return type ? [type.indexType] : (callTaking(node)?.arguments?.filter((it) => !contains(it, node)) ?? []);
  };
  return holders
    .filter((from) => hasInferredType(object, { ...from, from }))
    .flatMap(beside)
    .flatMap((it) => descendants(it, isKey))[0];
}

/** Each read of the key by name. Undefined if the object is also used whole, or was lost. */
export function allReadsOf({ node }: Slot): ts.Node[] | undefined {
  const object = node.parent;
  const { holders, carriers, escapes, gaps } = follow([{ node: object, frame: anywhereAt(object) }]);
  const isSpread = [...holders, ...carriers].some(({ node: { parent } }) => ts.isSpreadAssignment(parent));
  if (isSpread || escapes.length + gaps.length > 0) return undefined;
  return readsOf(holders, keyOf(node) ?? "").map((read) => read.node);
}

/** `temperature.toFixed(1)` throws on a missing value. */
function needsValue(use: ts.Node): boolean {
  const access = ts.isExpression(use) ? accessOn(use) : undefined;
  return access !== undefined && !ts.isOptionalChain(access) && /^to[A-Z]/.test(keyOf(access) ?? "");
}

/** The read compiles only because the literal has the key: no annotation stands between the two. */
function hasInferredType(object: ts.ObjectLiteralExpression, { from }: Start): boolean {
  if (!sourceOf(object).typed || expectedType(object)) return false;
  for (let step = from; step; step = step.from) {
    const { node } = step;
    const isCast = ts.isAssertionExpression(node) && !ts.isConstTypeReference(node.type);
    if (isCast || ts.isParameter(node) || (ts.isVariableDeclaration(node) && node.type)) return false;
  }
  return true;
}

/** A read that feeds the same key of a request goes when that key does. */
function isSent(use: ts.Node, key: string, board: Board): boolean {
  const isSlot = (it: ts.Node): boolean =>
    keyOf(isAssignment(it) && contains(it.right, use) ? it.left : it) === key && board.usersOf(it).size > 0;
  return ts.findAncestor(use, (it) => (ts.isStatement(it) ? "quit" : isSlot(it))) !== undefined;
}
