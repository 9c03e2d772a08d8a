/** Code that shares a value with a Claude request and is not one: another provider's call, or a framework's. */
import { FRAMEWORK_PACKAGE } from "../claude/framework-packages.js";
import { OTHER_API } from "../dialects/messages/http.js";
import { calleesOf } from "../flow/calls.js";
import { evaluate, textsOf } from "../flow/evaluate.js";
import { follow, type Holder } from "../flow/flow.js";
import { ts } from "../syntax/compiler.js";
import { asMethodCall, callTaking, dottedName, keyOf, type CallNode } from "../syntax/nodes.js";

/** An object with more is a table. */
const MAX_REQUEST_KEYS = 100;
const VALIDATES = /^(safeParse|parse|validate)(Async|Sync)?$/;
const LOG_KEY = /usage|input_?tokens|cost|latency|duration|response|error|timestamp/i;

/** The package of the framework or the other provider's client that takes an escaping value. */
export function frameworkTaking({ node, frame }: Holder): string | undefined {
  const call = callTaking(node);
  const modules = (call ? calleesOf(call, frame) : []).flatMap((callee) =>
    callee.kind === "external" ? callee.module : [],
  );
  return modules.find((module) => FRAMEWORK_PACKAGE.test(module));
}

/** The calls that post an escaping body, as it is or as JSON, to another provider's address. */
export function otherPostsOf({ node, frame }: Holder): CallNode[] {
  const call = callTaking(node);
  if (!call) return [];
  const isEncoded = dottedName(call.expression) === "JSON.stringify";
  const takers = isEncoded ? follow([{ node: call, frame }], { local: true, maxPath: 1 }).escapes : [{ node, frame }];
  return takers.flatMap((it) => {
    const post = callTaking(it.node);
    const url = post?.arguments?.[0];
    const urls = url && url !== it.node ? evaluate(url, it.frame).flatMap((value) => textsOf(value)) : [];
    return post && urls.some((text) => OTHER_API.test(text)) ? post : [];
  });
}

/** Whether an escaping value is checked against a schema, as by Zod, Joi or Yup. */
export function isValidated({ node }: Holder): boolean {
  const method = asMethodCall(callTaking(node));
  return method !== undefined && VALIDATES.test(method.name) && method.receiver.getText() !== "JSON";
}

/** An object that is written like a request to some model, and not like the record of one. */
export function looksLikeRequest(node: ts.Node): boolean {
  if (!ts.isObjectLiteralExpression(node) || node.properties.length > MAX_REQUEST_KEYS) return false;
  return hasKey(node, /^(messages|prompt|contents)$/) && !looksLikeRecord(node);
}

export function looksLikeRecord(node: ts.Node): boolean {
  return ts.isObjectLiteralExpression(node) && hasKey(node, LOG_KEY);
}

function hasKey({ properties }: ts.ObjectLiteralExpression, pattern: RegExp): boolean {
  return properties.some((property) => pattern.test(keyOf(property) ?? ""));
}
