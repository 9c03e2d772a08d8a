/** Code that shares a value with a Claude request and is not one: another provider's call, or a framework's. */
import { anywhereIn } from "../flow/anywhere.js";
import { ts } from "../syntax/compiler.js";
import { calleesOf } from "../flow/calls.js";
import { follow, type Holder } from "../flow/flow.js";
import { callTaking, keyOf } from "../syntax/nodes.js";
import { FRAMEWORK_PACKAGE } from "../claude/framework-packages.js";
import type { Board } from "../plan/board.js";
import { remember } from "../model/remember.js";

const LOG_KEY = /usage|input_?tokens|cost|latency|duration|response|error|timestamp/i;
const outsideUses = new WeakMap<ts.Node, ts.Node | undefined>();

/** The package of the framework or the other provider's client that takes an escaping value. */
export function frameworkTaking({ node, frame }: Holder): string | undefined {
  const call = callTaking(node);
  const modules = (call ? calleesOf(call, frame) : []).flatMap((callee) =>
    callee.kind === "external" ? callee.module : [],
  );
  return modules.find((module) => FRAMEWORK_PACKAGE.test(module));
}

/** An object that is written like a request to some model, and not like the record of one. */
export function looksLikeRequest(node: ts.Node): boolean {
  const keys = ts.isObjectLiteralExpression(node) ? node.properties.map((property) => keyOf(property) ?? "") : [];
  return keys.some((key) => /^(messages|prompt|contents)$/.test(key)) && !keys.some((key) => LOG_KEY.test(key));
}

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
