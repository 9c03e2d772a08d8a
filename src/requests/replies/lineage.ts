/** The way by which a list of blocks got to a holder. */
import type { Holder } from "../../flow/flow.js";
import { ts } from "../../syntax/compiler.js";
import { enclosingFunction, isAccess, propertyOf } from "../../syntax/nodes.js";
import type { Trail } from "./trail.js";

/** From the trail's start to the holder. */
function stepsTo(holder: Holder, trail: Trail): Holder[] {
  const { node, from } = holder;
  const isStart = trail.starts.some((start) => start.node === node && start.from === from);
  return from && !isStart ? [...stepsTo(from, trail), holder] : [holder];
}

export function isTurn({ node }: Holder): boolean {
  return ts.isObjectLiteralExpression(node) && propertyOf(node, "role") !== undefined;
}

export function hasPassedTurn(holder: Holder): boolean {
  return isTurn(holder) || (holder.from !== undefined && hasPassedTurn(holder.from));
}

/** Code that goes through a history meets the user's turns too, so it was written for more than one reply's blocks. */
export function isInHistory(holder: Holder, trail: Trail): boolean {
  return stepsTo(holder, trail).some(isTurn);
}

/** The last expression on the way that is sure to be the reply's own list, so that a filter there reaches no other. */
export function ownListBefore(holder: Holder, trail: Trail): Holder | undefined {
  const steps = stepsTo(holder, trail);
  const [start] = steps as [Holder];
  const scope = enclosingFunction(start.node);
  const isOwn = ({ node, path }: Holder): boolean =>
    path.length === 1 && enclosingFunction(node) === scope && !ts.isCallExpression(node) && !isChoice(node);
  const end = steps.findIndex((step) => !isOwn(step));
  return steps.slice(0, end < 0 ? undefined : end).findLast(({ node }) => isAccess(node) || isReadName(node));
}

function isChoice(node: ts.Node): boolean {
  return ts.isConditionalExpression(node) || ts.isBinaryExpression(node);
}

function isReadName(node: ts.Node): boolean {
  return ts.isIdentifier(node) && !ts.isExportSpecifier(node.parent);
}
