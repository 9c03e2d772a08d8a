/** Thinking that is sent back must keep its signature, and the turns before it must stay as they were. */
import { follow, methodOfHolder, readsOf, type Flow, type Holder, type Start } from "../../flow/flow.js";
import { ts } from "../../syntax/compiler.js";
import {
  accessOn,
  descendants,
  isAssignment,
  isFunction,
  keyOf,
  propertyOf,
  valueOfProperty,
  wrapped,
  type MethodCall,
} from "../../syntax/nodes.js";
import type { Request } from "../request.js";
import { isTurn } from "./lineage.js";
import type { Objection } from "./objection.js";
import { kindOf } from "./specimens.js";
import type { Trail } from "./trail.js";

/** Whether the value gets into a turn of some request's `messages`. */
export function isSentBack({ carriers }: Flow): boolean {
  const isBody = ({ properties }: ts.ObjectLiteralExpression): boolean =>
    properties.some((it) => ts.isSpreadAssignment(it) || /^(model(Id)?|max_tokens)$/.test(keyOf(it) ?? ""));
  return carriers.some(
    ({ node, path }) =>
      path[0] === "messages" && path[2] === "content" && ts.isObjectLiteralExpression(node) && isBody(node),
  );
}

export function historyObjections({ reply }: Request): Objection[] {
  const trails = reply.trailsOf("thinking");
  const whole = trails.filter(({ specimen }) => kindOf(specimen) === "thinking" || specimen.role === "block");
  const keepsSignature = trails.some((trail) => trail.readsOf("signature").length > 0);
  return [
    ...(keepsSignature ? [] : trails.flatMap(unsigned)),
    ...whole.filter(({ flow }) => isSentBack(flow)).flatMap(editsToHistory),
  ];
}

/** A turn that has the reply's blocks. */
export interface Turn {
  holder: Holder;
  trail: Trail;
}

/** The turns by which the reply's thinking gets into a later request. */
export function sentTurns({ reply }: Request): Turn[] {
  const trails = reply.trailsOf("thinking").filter(({ specimen, flow }) => specimen.role === "block" && isSentBack(flow));
  return trails.flatMap((trail) =>
    trail.flow.carriers
      .filter((holder) => isTurn(holder) && isSentBack(follow([holder])))
      .map((holder) => ({ holder, trail })),
  );
}

/** The block that opens a stream has no signature yet, and neither has one that is built anew. */
function unsigned(trail: Trail): Objection[] {
  const { specimen, flow } = trail;
  const [first] = flow.holders;
  if (first && specimen.key === "content_block" && isSentBack(flow))
    return [{ reason: "signature-dropped", at: first.node, holder: first, trail }];
  const handlers = flow.holders.filter(({ node }) => !ts.isExpression(node));
  return handlers.flatMap((holder) => {
    const probe = trail.probeAt(holder);
    const isRebuilt = (object: ts.ObjectLiteralExpression): boolean => {
      const type = valueOfProperty(propertyOf(object, "type"));
      const isThinking = type && probe.outcomeOf(type)?.value === "thinking" && probe.reachOf(object) !== "never";
      return isThinking === true && !object.properties.some(ts.isSpreadAssignment);
    };
    return descendants(probe.scope, ts.isObjectLiteralExpression)
      .filter((node) => isRebuilt(node) && isSentBack(follow([{ node, frame: holder.frame }])))
      .map((at): Objection => ({ reason: "signature-dropped", at, holder, trail }));
  });
}

function editsToHistory(trail: Trail): Objection[] {
  const histories = trail.flow.carriers.filter(({ path }) => path.length === 3 && path[1] === "content");
  return histories.flatMap((holder) => {
    const method = methodOfHolder(holder.node);
    const at = method && shiftsTurns(method, holder) ? method.call : rewrittenTurn(holder);
    return at ? { reason: "history-edited", at, holder, trail } : [];
  });
}

/** What treats each turn the same on every request, or cuts only at the end, leaves the earlier turns as they were. */
function shiftsTurns({ name, call }: MethodCall, { path, frame }: Holder): boolean {
  const [first, second] = call.arguments;
  if (name === "shift") return true;
  if (name === "splice") return second !== undefined && !/^-1$|\.length - 1$/.test(first?.getText() ?? "");
  const isSent = (): boolean => isSentBack(follow([{ node: call, frame, path }]));
  if (name === "slice") {
    const isFixed = !first || (ts.isNumericLiteral(first) && (first.text === "0" || !isAssignment(call.parent)));
    return !isFixed && isSent();
  }
  const goesByPlace = first !== undefined && isFunction(first) && first.parameters.length > 1;
  return /^(filter|map)$/.test(name) && goesByPlace && !call.getText().includes("cache") && isSent();
}

/** An assignment to the content of a turn, or of one of its blocks, other than the last turn. */
function rewrittenTurn({ node, frame, path }: Holder): ts.Node | undefined {
  if (!ts.isExpression(node) || /\.length - 1\]|\.at\(-1\)/.test(node.parent.parent.getText().slice(0, 200)))
    return undefined;
  if (!ts.isForOfStatement(node.parent) && !accessOn(node)) return undefined;
  const inside = (depth: number): Holder[] =>
    follow([{ node, frame, path: path.slice(0, depth) }], { local: true, maxPath: 3 }).holders;
  const writes: Start[] = [
    ...readsOf(inside(1), "content"),
    ...readsOf(inside(3), "content"),
    ...readsOf(inside(3), "text"),
  ];
  const isWritten = (read: ts.Node): boolean => {
    const { parent } = wrapped(read);
    return isAssignment(parent) && parent.left === read && !parent.right.getText().includes("cache");
  };
  return writes.find((read) => isWritten(read.node))?.node;
}
