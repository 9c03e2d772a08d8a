/** What takes a request's objects besides the request. */
import { anywhereAt } from "../../flow/anywhere.js";
import { pastLimits } from "../../flow/far.js";
import { follow } from "../../flow/flow.js";
import { remember } from "../../model/remember.js";
import { frameworkTaking, isValidated, looksLikeRequest, otherPostsOf } from "../../requests/outside-uses.js";
import { isLogged } from "../../requests/replies/logging.js";
import { ts } from "../../syntax/compiler.js";
import { callTaking } from "../../syntax/nodes.js";
import type { Board } from "../board.js";

interface Takers {
  request?: ts.Node;
  validator?: ts.Node;
}

const takersByObject = new WeakMap<ts.Node, Takers>();

/** A request that the object literal around `node` becomes part of unseen: another provider's, or one whose callers were lost. */
export function outsideUseOf(node: ts.Node, board: Board): ts.Node | undefined {
  return takersOf(node, board).request;
}

/** Where that literal is checked against a schema. */
export function validatorOf(node: ts.Node, board: Board): ts.Node | undefined {
  return takersOf(node, board).validator;
}

function takersOf(node: ts.Node, board: Board): Takers {
  const object = ts.findAncestor(node, (it) => (ts.isStatement(it) ? "quit" : ts.isObjectLiteralExpression(it)));
  return object ? remember(takersByObject, object, () => searchFrom(object, board)) : {};
}

function mayBeSent(node: ts.Node): boolean {
  if (!looksLikeRequest(node)) return false;
  const { escapes, gaps } = follow([{ node, frame: anywhereAt(node) }]);
  return gaps.length > 0 || escapes.length === 0 || !escapes.every((it) => isLogged(it.node));
}

function searchFrom(object: ts.Node, board: Board): Takers {
  const flow = pastLimits(follow([{ node: object, frame: anywhereAt(object) }], { maxPath: 2 }));
  const isOthers = (it: ts.Node | undefined): boolean => it === undefined || board.usersOf(it).size === 0;
  const escapes = flow.escapes.filter(({ node }) => isOthers(callTaking(node)));
  const whole = escapes.filter(({ path }) => path.length === 0);
  const request =
    [...flow.holders, ...flow.carriers].find(({ node }) => isOthers(node) && mayBeSent(node))?.node ??
    escapes.find(frameworkTaking)?.node ??
    whole.flatMap(otherPostsOf).find(isOthers) ??
    board.lostCalls.reachedBy(flow).find((job) => !board.usersOf(object).has(job))?.request.sink.call;
  return { request, validator: whole.find(isValidated)?.node };
}
