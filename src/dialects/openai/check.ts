/** Checks an OpenAI-shaped reply for the call that used to be forced. */
import { arrowCode, stringCode, type Part } from "../../edits/code.js";
import { insertAfter, type Edit } from "../../edits/edit.js";
import { anywhereAt } from "../../flow/anywhere.js";
import { elementsOf } from "../../flow/arrays.js";
import { follow, readsOf, type Flow, type Start } from "../../flow/flow.js";
import { membersOf } from "../../flow/objects.js";
import { isPortable } from "../../flow/portable.js";
import { isNullish, scalarOf, stringIn } from "../../flow/values.js";
import { ts } from "../../syntax/compiler.js";
import { statementOf, wrapped } from "../../syntax/nodes.js";
import { isChecked, sourceOf } from "../../syntax/source.js";
import type { Change } from "../change.js";
import type { Call } from "../dialect.js";
import { afterCall } from "../frameworks/after-call.js";
import { handlingOf } from "../frameworks/handling.js";
import { checkCode, fallbackNote, guardMessage, type Check } from "./guard.js";

/** Where the decoded reply first appears. */
export type Replies = (result: Flow) => Start[];

/** `unchecked` is the hold for a reply that has no place for a check. */
export function checkChanges(call: Call, replies: Replies, unchecked: Change): Change[] {
  const { sink, frame, levels } = call;
  const streams = membersOf([call.body], "stream").some((it) => !isNullish(it) && scalarOf([it]) !== false);
  const [start, ...others] = replies(follow([{ node: sink.call, frame }]));
  if (streams || sink.answer === "stream" || !call.alwaysForced || !start || others.length > 0) return [unchecked];
  const flow = follow([start]);
  const handling = handlingOf(toolCallReads(flow));
  if (handling?.isLoud) return [];

  const attemptAt = (node: ts.Node, shared: ts.Node[], otherwise: Change[]): Change[] => {
    const edits = after(node, (reply) => checkCode(checkOf(call, reply, node), handling, node), isTyped(call, node));
    if (!edits) return otherwise;
    return [
      { kind: "edit", rule: "missing-tool-call", at: node, message: guardMessage(handling), edits, shared, otherwise },
    ];
  };
  // In a wrapper that also serves unforced requests, the check goes to the caller that gets the reply.
  const callers = flow.holders.filter(({ node }) => node !== sink.call && levels.some((level) => level.call === node));
  const atCallers = callers.reduceRight((otherwise, { node }) => attemptAt(node, [node], otherwise), [unchecked]);
  const attempts = attemptAt(start.node, isSameForAll(call) ? [] : [sink.call], atCallers);
  return handling ? [...attempts, fallbackNote(handling)] : attempts;
}

/** A model that stays forced always passes the check, so it need not agree to it. */
function isSameForAll({ sink, forcings }: Call): boolean {
  const choices = membersOf(sink.bodies(anywhereAt(sink.call)), "tool_choice");
  const names = membersOf(
    choices.filter(({ kind }) => kind === "object"),
    "function",
    "name",
  );
  return (
    choices.every(({ node }) => node === forcings[0]?.value.node) && new Set(names.map(({ node }) => node)).size <= 1
  );
}

function toolCallReads({ holders }: Flow): Start[] {
  const below = (starts: readonly Start[], key: string): Start[] => readsOf(follow(starts).holders, key);
  const choices = readsOf(holders, "choices");
  return below(below(below(choices, "0"), "message"), "tool_calls");
}

function isSdk({ sink }: Call): boolean {
  return sink.transport.startsWith("chat.");
}

/** A decoded body has the author's own type, which may list only what the program reads. */
function isTyped(call: Call, at: ts.Node): boolean {
  return !isSdk(call) && isChecked(at);
}

function toolOf({ forcings }: Call, at: ts.Node): Part | undefined {
  const name = forcings.length === 1 ? forcings[0]?.name : undefined;
  const written = name?.[0]?.slots[0]?.value;
  if (written && !ts.isStringLiteralLike(written) && isPortable(written, at)) return { code: written.getText() };
  return name && stringIn(name);
}

function checkOf(call: Call, reply: string, at: ts.Node): Check {
  const tool = toolOf(call, at);
  const choice = `${reply}.choices[0]`;
  const calls = `${choice}?.message.tool_calls`;
  let lacks = `!${calls}?.length`;
  if (tool !== undefined && call.field("tools").flatMap(elementsOf).length > 1) {
    const isNamed = `call.function.name === ${typeof tool === "string" ? stringCode(tool, at) : tool.code}`;
    const type = !isSdk(call) && sourceOf(at).typed ? "{ function: { name: string } }" : undefined;
    const test = isSdk(call) && isChecked(at) ? `${stringCode("function", at)} in call && ${isNamed}` : isNamed;
    lacks = `!${calls}?.some(${arrowCode("call", type, test, at)})`;
  }
  return {
    // An error's body has no choices, and is the author's to handle.
    test: isSdk(call) ? lacks : `${reply}.choices && ${lacks}`,
    tool,
    stopReason: isTyped(call, at) ? undefined : `${choice}?.finish_reason`,
  };
}

/** `needsVariable`: only the author's variable has a type that the check can read. */
function after(node: ts.Node, codeFor: (reply: string) => string, needsVariable: boolean): Edit[] | undefined {
  const holder = ts.isBindingElement(node) ? node : wrapped(node).parent;
  const isVariable = ts.isVariableDeclaration(holder) || ts.isBindingElement(holder);
  const isSettled = !ts.isCallExpression(node) || /^\(*await\b/.test(wrapped(node).getText());
  const statement = statementOf(node);
  if (isVariable && isSettled && ts.isIdentifier(holder.name) && statement && ts.isVariableStatement(statement))
    return insertAfter(statement, codeFor(holder.name.text));
  if (!ts.isCallExpression(node)) return undefined;
  return needsVariable ? undefined : afterCall(node, codeFor);
}
