/** Code that takes a reply to hold one kind of block, in ways that no rewrite can mend. */
import { ts } from "../../syntax/compiler.js";
import { followLocally, methodOfHolder, readsOf, type Holder } from "../../flow/flow.js";
import { declarationOf } from "../../syntax/scope.js";
import { sourceOf } from "../../syntax/source.js";
import {
  asMethodCall,
  callTaking,
  comparedWith,
  enclosingFunction,
  exitOf,
  isFunction,
  mentionsString,
  methodCalledOn,
  operatorOf,
  wrapped,
} from "../../syntax/nodes.js";
import { ifTesting } from "./missing.js";
import type { Request } from "../request.js";

interface Assumption {
  at: ts.Node;
  /** Completes "This takes …". */
  what: string;
  remedy: string;
}

const BY_TYPE = "Select the blocks by their `type`, and run again.";

/** `adds` tells which blocks can now come that could not before. */
export function findAssumption(request: Request, adds: { thinking: boolean; text: boolean }): Assumption | undefined {
  const { content, message } = request.reply;
  const first = (at: ts.Node | undefined, what: string, remedy = BY_TYPE): Assumption | undefined =>
    at && { at, what, remedy };
  return (
    first(
      readsOf(content.holders, "length").find(({ node }) => isComparedWithOne(node))?.node,
      "the reply to hold exactly one block",
    ) ??
    first(content.holders.map(blindIteration).find(Boolean), "every block to be of one kind") ??
    first(
      adds.text ? content.holders.map(exitOnText).find(Boolean) : undefined,
      "text to mean that no call came, but text can now come before the call",
      "Look for the call first, and run again.",
    ) ??
    first(
      adds.thinking ? [...message.escapes, ...content.escapes].map(textOnlySchema).find(Boolean) : undefined,
      "every block to be text",
      "Let the schema pass other blocks, and run again.",
    ) ??
    (adds.thinking && request.streams ? inStream(request) : undefined)
  );
}

function isComparedWithOne(length: ts.Node): boolean {
  const { parent } = length;
  return (
    comparedWith(length)?.getText() === "1" ||
    (operatorOf(parent) === ">" && (parent as ts.BinaryExpression).right.getText() === "1")
  );
}

/** Whether the code asks if the value is there before it uses it. */
function isTested(read: ts.Node): boolean {
  const { parent } = wrapped(read);
  const isCondition =
    ts.isIfStatement(parent) ||
    ts.isConditionalExpression(parent) ||
    ts.isPrefixUnaryExpression(parent) ||
    ts.isTypeOfExpression(parent);
  return isCondition || /^(&&|\|\||\?\?)$/.test(operatorOf(parent) ?? "") || ts.isOptionalChain(parent);
}

function blindIteration({ node, frame }: Holder): ts.Node | undefined {
  const method = methodOfHolder(node);
  if (method?.name === "every") return method.call;
  const [callback] = method && /^(map|flatMap|forEach)$/.test(method.name) ? method.call.arguments : [];
  const loop = ts.isForOfStatement(node.parent) ? node.parent.initializer : undefined;
  const block =
    callback && isFunction(callback)
      ? callback.parameters[0]
      : loop && ts.isVariableDeclarationList(loop)
        ? loop.declarations[0]
        : undefined;
  const { holders } = followLocally(block ? [{ node: block, frame }] : []);
  const reads = ["text", "input", "name"].flatMap((key) => readsOf(holders, key)).map((read) => read.node);
  const isChecked =
    readsOf(holders, "type").length > 0 ||
    reads.some(isTested) ||
    holders.some((it) => operatorOf(it.node.parent) === "in");
  // `join` leaves out what is undefined, and so does a `filter` after the `map`.
  const next = method && methodCalledOn(method.call)?.name;
  const isDropped = (next === "join" || next === "filter") && reads.every(({ parent }) => parent === callback);
  return reads.length > 0 && !isChecked && !isDropped ? (method?.call ?? node) : undefined;
}

/** `if (text) return …` ahead of the search for the call. */
function exitOnText({ node, frame }: Holder): ts.Node | undefined {
  const method = methodOfHolder(node);
  if (method?.name !== "find" || !mentionsString(method.call, "text")) return undefined;
  const scope = enclosingFunction(node) ?? node.getSourceFile();
  const firstSearch = scope.pos + sourceOf(node).text.slice(scope.pos, scope.end).indexOf("tool_use");
  const tests = followLocally([{ node: method.call, frame }]).holders.flatMap((holder) => ifTesting(holder.node) ?? []);
  return tests.find(
    (test) => test.end < firstSearch && exitOf(test.thenStatement) && !test.expression.getText().includes("!"),
  );
}

function textOnlySchema({ node }: Holder): ts.Node | undefined {
  const method = asMethodCall(callTaking(node));
  const schema =
    method && /^(safeP|p)arse$/.test(method.name) && ts.isIdentifier(method.receiver)
      ? declarationOf(method.receiver)
      : undefined;
  return schema && mentionsString(schema, "text") && !mentionsString(schema, "thinking") ? method?.call : undefined;
}

function inStream({ reply }: Request): Assumption | undefined {
  const { events } = reply;
  const byIndex = readsOf(events, "index").find(({ node }) => comparedWith(node)?.getText() === "0");
  if (byIndex)
    return {
      at: byIndex.node,
      what: "the first block of the stream to be text",
      remedy: "Go by the event's type, not its index, and run again.",
    };
  const texts = readsOf(followLocally(readsOf(events, "delta")).holders, "text").map(({ node }) => node);
  const isBlind = (node: ts.Node): boolean =>
    ["text_delta", "text"].every((type) => !mentionsString(enclosingFunction(node) ?? node.getSourceFile(), type));
  const at = texts.some(isTested) ? undefined : texts.find(isBlind);
  return at && { at, what: "every delta to be text", remedy: 'Test for `delta.type === "text_delta"`, and run again.' };
}
