/** Code that shares a value with a Claude request and is not one: another provider's call, or a framework's. */
import { FRAMEWORK_PACKAGE } from "../claude/framework-packages.js";
import { calleesOf } from "../flow/calls.js";
import { type Holder } from "../flow/flow.js";
import { ts } from "../syntax/compiler.js";
import { callTaking, keyOf } from "../syntax/nodes.js";

/** An object with more is a table. */
const MAX_REQUEST_KEYS = 100;
const LOG_KEY = /usage|input_?tokens|cost|latency|duration|response|error|timestamp/i;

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
  if (!ts.isObjectLiteralExpression(node) || node.properties.length > MAX_REQUEST_KEYS) return false;
  return hasKey(node, /^(messages|prompt|contents)$/) && !looksLikeRecord(node);
}

export function looksLikeRecord(node: ts.Node): boolean {
  return ts.isObjectLiteralExpression(node) && hasKey(node, LOG_KEY);
}

function hasKey({ properties }: ts.ObjectLiteralExpression, pattern: RegExp): boolean {
  return properties.some((property) => pattern.test(keyOf(property) ?? ""));
}
