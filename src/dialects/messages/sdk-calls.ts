/** The calls that may run a method of the SDK's `messages`, however they spell it. */
import { anywhereAt, anywhereIn } from "../../flow/anywhere.js";
import { keysNamedBy } from "../../flow/compute.js";
import { follow, readsOf, type Holder } from "../../flow/flow.js";
import { ts } from "../../syntax/compiler.js";
import {
  asMethodCall,
  callOf,
  callTaking,
  dottedName,
  keyOf,
  methodCalledOn,
  unwrap,
  type CallNode,
} from "../../syntax/nodes.js";
import type { Source } from "../../syntax/source.js";
import { SDK_ALIAS } from "../clues.js";

export interface SdkCall {
  call: CallNode;
  /** The expression that gives the method. */
  callee: ts.Expression;
  /** As `client.beta.messages.create`. */
  name: string;
  /** Of the body among the arguments. */
  position: number;
}

const METHODS = ["create", "parse", "stream", "countTokens", "toolRunner"];
const CLIENT = /client|anthropic|claude|sdk|beta/i;

export function sdkCallsIn(source: Source): SdkCall[] {
  const direct = source.calls.flatMap((call) => {
    const { callee, position } = methodRunBy(call);
    return namesOfMethod(callee).map((name) => ({ call, callee, name, position }));
  });
  return [...direct, ...(SDK_ALIAS.test(source.text) ? callsThroughAliases(source) : [])];
}

function methodRunBy(call: CallNode): Pick<SdkCall, "callee" | "position"> {
  const method = asMethodCall(call);
  return method?.name === "call" ? { callee: method.receiver, position: 1 } : { callee: call.expression, position: 0 };
}

function namesOfMethod(callee: ts.Expression): string[] {
  const node = unwrap(callee);
  if (ts.isPropertyAccessExpression(node))
    return METHODS.includes(node.name.text) ? namesOf(node.expression).map((it) => `${it}.${node.name.text}`) : [];
  if (!ts.isElementAccessExpression(node)) return [];
  const owners = namesOf(node.expression).filter((it) => it.endsWith("messages"));
  const keys =
    owners.length > 0 ? (keysNamedBy(node.argumentExpression, anywhereAt(node)) ?? ["create", "stream"]) : [];
  return owners.flatMap((owner) => keys.map((key) => `${owner}.${key}`));
}

function namesOf(expression: ts.Expression): string[] {
  const node = unwrap(expression);
  return ts.isConditionalExpression(node) ? [node.whenTrue, node.whenFalse].flatMap(namesOf) : [dottedName(node)];
}

/** Calls of `client.messages`, or of one of its methods, under another name. */
function callsThroughAliases({ identifiers, project }: Source): SdkCall[] {
  const frame = anywhereIn(project);
  const reads = (identifiers.get("messages") ?? []).map(({ parent }) => parent).filter(isKeptOfClient);
  const { holders } = follow(reads.map((node) => ({ node, frame })));
  return METHODS.flatMap((method) =>
    follow(readsOf(holders, method)).holders.flatMap((holder) => callRunning(holder, `messages.${method}`) ?? []),
  );
}

function isKeptOfClient(read: ts.Node): boolean {
  if (ts.isPropertyAccessExpression(read)) return !methodCalledOn(read) && CLIENT.test(read.expression.getText());
  const isRenamed = ts.isBindingElement(read) && read.propertyName !== undefined && keyOf(read) === "messages";
  return isRenamed && CLIENT.test(read.parent.parent.initializer?.getText() ?? "");
}

function callRunning({ node }: Holder, name: string): SdkCall | undefined {
  if (!ts.isExpression(node)) return undefined;
  const call = callOf(node);
  if (call) return { call, callee: node, name, position: 0 };
  // Inngest's `step.ai.wrap(id, method, ...arguments)` gives what the method does.
  const taker = callTaking(node);
  const wraps = taker && dottedName(taker.expression).endsWith(".ai.wrap") && taker.arguments?.[1] === node;
  return wraps ? { call: taker, callee: node, name, position: 2 } : undefined;
}
