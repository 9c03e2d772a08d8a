import type { Flow, Holder } from "../../flow/flow.js";
import { ts } from "../../syntax/compiler.js";
import { asMethodCall, callTaking, keyOf } from "../../syntax/nodes.js";

/** Whether the value gets into a turn of some request's `messages`. */
export function isSentBack({ carriers }: Flow): boolean {
  const isBody = ({ properties }: ts.ObjectLiteralExpression): boolean =>
    properties.some((it) => ts.isSpreadAssignment(it) || /^(model(Id)?|max_tokens)$/.test(keyOf(it) ?? ""));
  const isInBody = ({ node, path }: Holder): boolean =>
    path[0] === "messages" && path[2] === "content" && ts.isObjectLiteralExpression(node) && isBody(node);
  // LangChain's models take the turns themselves.
  const isRun = ({ node, path }: Holder): boolean =>
    path[1] === "content" && /^(invoke|stream)$/.test(asMethodCall(callTaking(node))?.name ?? "");
  return carriers.some((it) => isInBody(it) || isRun(it));
}
