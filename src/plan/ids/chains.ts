/** Pickers that are built by a chain of calls, as in `dropdown.addOption(id, label).addOption(…)`. */
import { retell } from "../../claude/retell.js";
import { append } from "../../edits/edit.js";
import type { Move } from "../../requests/ids/move.js";
import { addsOption } from "../../requests/ids/rows.js";
import { ts } from "../../syntax/compiler.js";
import { asMethodCall, callTaking, type MethodCall } from "../../syntax/nodes.js";
import type { Board } from "../board.js";
import { fixed, type Following } from "./following.js";

/** The call that adds the id as an option, if its result takes further calls. */
export function linkAround(literal: ts.Node): MethodCall | undefined {
  const link = asMethodCall(callTaking(literal));
  const isChained = link && (ts.isPropertyAccessExpression(link.call.parent) || ts.isCallExpression(link.receiver));
  return isChained && addsOption(link, literal) ? link : undefined;
}

export function addLink(board: Board, { call, receiver }: MethodCall, { from, to, model, goal }: Move): Following {
  let root: ts.Node = receiver;
  for (let inner = asMethodCall(root); inner; inner = asMethodCall(root)) root = inner.receiver;
  const code = call.getSourceFile().text.slice(receiver.end, call.end);
  const copy = retell(code.replace(/\s*\/\/.*/g, ""), model, goal, () => to);
  return board.once(root, `link ${to}`, () =>
    fixed(call.arguments[0] as ts.Node, `Added an option for ${to}; the one for ${from} stays.`, [
      append(receiver, copy),
    ]),
  );
}
