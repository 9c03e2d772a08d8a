import { anywhereIn } from "../../flow/anywhere.js";
import { follow } from "../../flow/flow.js";
import { remember } from "../../model/remember.js";
import { frameworkTaking, looksLikeRequest } from "../../requests/outside-uses.js";
import { ts } from "../../syntax/compiler.js";
import { callTaking } from "../../syntax/nodes.js";
import type { Board } from "../board.js";

const outsideUses = new WeakMap<ts.Node, ts.Node | undefined>();

/** Another model's request that the object literal around `node` becomes part of. */
export function outsideUseOf(node: ts.Node, board: Board): ts.Node | undefined {
  const object = ts.findAncestor(node, (it) => (ts.isStatement(it) ? "quit" : ts.isObjectLiteralExpression(it)));
  return (
    object &&
    remember(outsideUses, object, () => {
      const { holders, carriers, escapes } = follow([{ node: object, frame: anywhereIn(board.project) }], {
        maxPath: 2,
      });
      const isOurs = (it: ts.Node | undefined): boolean => it !== undefined && board.usersOf(it).size > 0;
      const body = [...holders, ...carriers].find((it) => !isOurs(it.node) && looksLikeRequest(it.node));
      return (body ?? escapes.find((escape) => !isOurs(callTaking(escape.node)) && frameworkTaking(escape)))?.node;
    })
  );
}
