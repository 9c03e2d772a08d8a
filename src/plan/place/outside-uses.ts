import { anywhereIn } from "../../flow/anywhere.js";
import { pastLimits } from "../../flow/far.js";
import { follow } from "../../flow/flow.js";
import { remember } from "../../model/remember.js";
import { frameworkTaking, looksLikeRequest } from "../../requests/outside-uses.js";
import { ts } from "../../syntax/compiler.js";
import { callTaking } from "../../syntax/nodes.js";
import type { Board } from "../board.js";

const outsideUses = new WeakMap<ts.Node, ts.Node | undefined>();

/** A request that the object literal around `node` becomes part of unseen: another provider's, or one whose callers were lost. */
export function outsideUseOf(node: ts.Node, board: Board): ts.Node | undefined {
  const object = ts.findAncestor(node, (it) => (ts.isStatement(it) ? "quit" : ts.isObjectLiteralExpression(it)));
  return object && remember(outsideUses, object, () => searchFrom(object, board));
}

function searchFrom(object: ts.Node, board: Board): ts.Node | undefined {
  const flow = pastLimits(follow([{ node: object, frame: anywhereIn(board.project) }], { maxPath: 2 }));
  const isOurs = (it: ts.Node | undefined): boolean => it !== undefined && board.usersOf(it).size > 0;
  const foreign =
    [...flow.holders, ...flow.carriers].find(({ node }) => !isOurs(node) && looksLikeRequest(node)) ??
    flow.escapes.find((escape) => !isOurs(callTaking(escape.node)) && frameworkTaking(escape));
  if (foreign) return foreign.node;
  return board.lostCalls.reachedBy(flow).find((job) => !board.usersOf(object).has(job))?.request.sink.call;
}
