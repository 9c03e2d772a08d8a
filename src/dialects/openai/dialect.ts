/** The server translates these requests, so they get the edits that are right whatever it passes on. */
import { stringCode } from "../../edits/code.js";
import { insertAfter, type Edit } from "../../edits/edit.js";
import { elementsOf } from "../../flow/arrays.js";
import { follow, readsOf, type Flow, type Start } from "../../flow/flow.js";
import { membersOf } from "../../flow/objects.js";
import { isPortable } from "../../flow/portable.js";
import { isNullish, scalarOf, stringIn, type Value } from "../../flow/values.js";
import { ts } from "../../syntax/compiler.js";
import { wrapped } from "../../syntax/nodes.js";
import { isChecked } from "../../syntax/source.js";
import type { Change, Key } from "../change.js";
import { samplingChanges } from "../common/sampling.js";
import { MESSAGES, type Call, type Dialect, type Field, type Forcing } from "../dialect.js";
import { afterCall } from "../frameworks/after-call.js";
import { holdOf } from "../hold.js";
import type { Intent } from "../intent.js";
import { checkCode, fallbackNote, guardMessage, handlingOf, type Handling } from "./guard.js";
import { gatewayThinking } from "./thinking.js";

type Replies = (result: Flow) => Start[];

export function chatDialect(replies: Replies): Dialect {
  return {
    ...MESSAGES,
    toolName: ["function", "name"],
    toolSchema: ["function", "parameters"],
    framework: { keyOf, forcingsIn, write: (call, intent) => write(call, intent, replies) },
  };
}

function keyOf(field: Field, call: Call): Key | undefined {
  const of = [call.body];
  if (field === "maxTokens") {
    const path = ["max_completion_tokens"];
    return membersOf(of, ...path).some(({ slots }) => slots.length > 0) ? { of, path } : undefined;
  }
  if (field !== "system") return undefined;
  const firsts = call.field("messages").map((list) => elementsOf(list)[0]);
  const turns = firsts.flatMap((first) => (first?.certain ? first.values : []));
  const opensAll = firsts.every((first) => first?.certain) && stringIn(membersOf(turns, "role")) === "system";
  return { of: opensAll ? turns : [], path: ["content"] };
}

function forcingsIn(value: Value): Forcing[] | undefined {
  const type = stringIn(value.kind === "object" ? membersOf([value], "type") : [value]);
  if (type === "auto" || type === "none") return [];
  if (type === "required" || type === "any") return [{ value, name: undefined }];
  return type === "function" ? [{ value, name: membersOf([value], "function", "name") }] : undefined;
}

function write(call: Call, intent: Intent, replies: Replies): Change[] {
  // With no id to go by, a call that also serves other providers is not known to reach Claude.
  if (call.sink.shared && !call.model) return [];
  const changes = [
    ...samplingChanges(call, intent),
    ...(intent.unforce ? unforce(call, intent, replies) : []),
    ...gatewayThinking(call, intent),
  ];
  const hasWork = intent.newId !== undefined || changes.some(({ kind }) => kind === "set" || kind === "remove");
  return hasWork ? changes : [];
}

function unforce(call: Call, { goal }: Intent, replies: Replies): Change[] {
  const only = call.forcings.map(({ value }) => value);
  const message = `The choice is now \`auto\`, and the prompt asks for the call: ${goal.id} rejects a forced tool.`;
  const at = only[0]?.node ?? call.sink.call;
  const unchecked: Change = { kind: "hold", hold: holdOf("gateway-unchecked-call", at, { target: goal.id }) };
  return [
    { kind: "set", rule: "forced-tool-choice", key: call.keyOf("choice"), value: "auto", only, message },
    { kind: "ask-for-call" },
    ...(guard(call, replies, unchecked) ?? [unchecked]),
  ];
}

function guard(call: Call, replies: Replies, unchecked: Change): Change[] | undefined {
  const { sink, frame, levels } = call;
  const streams = membersOf([call.body], "stream").some((it) => !isNullish(it) && scalarOf([it]) !== false);
  if (streams || sink.answer === "stream" || !call.alwaysForced) return undefined;
  const starts = replies(follow([{ node: sink.call, frame }]));
  const lists = follow(starts.map((start) => ({ ...start, path: [] })));
  const handling = handlingOf(toolCallReads(lists));
  if (handling?.isLoud) return [];
  // In a wrapper that also serves unforced requests, the check goes to the caller that gets the reply.
  const outer = lists.holders.filter(({ node }) => levels.some((level) => level.call === node && node !== sink.call));
  const places = starts.length === 1 ? [...starts, ...outer] : [];
  const attempts = places.reduceRight<Change[]>(
    (otherwise, { node }) => {
      const edits = checkAt(node, call, handling);
      const shared = [levels.find((level) => level.call === node)?.call ?? sink.call];
      const message = guardMessage(handling);
      return edits
        ? [{ kind: "edit", rule: "missing-tool-call", at: node, message, edits, shared, otherwise }]
        : otherwise;
    },
    [unchecked],
  );
  return handling ? [...attempts, fallbackNote(handling)] : attempts;
}

function toolCallReads({ holders }: Flow): Start[] {
  const choices = follow(readsOf(holders, "choices")).holders;
  const messages = follow(readsOf(follow(readsOf(choices, "0")).holders, "message")).holders;
  return readsOf(messages, "tool_calls");
}

function checkAt(node: ts.Node, call: Call, handling: Handling | undefined): Edit[] | undefined {
  const isSdk = call.sink.transport.startsWith("chat.");
  const [forcing, ...others] = call.forcings;
  const name = others.length === 0 ? forcing?.name : undefined;
  const written = name?.[0]?.slots[0]?.value;
  const tool =
    (name && stringIn(name)) ?? (written && isPortable(written, node) ? { code: written.getText() } : undefined);
  const hasOthers = call.field("tools").flatMap(elementsOf).length > 1;
  const codeFor = (reply: string): string => {
    const choice = isSdk ? `${reply}.choices[0]` : `${reply}.choices?.[0]`;
    const calls = `${choice}?.message.tool_calls`;
    const wanted = typeof tool === "string" && hasOthers ? stringCode(tool, node) : undefined;
    const isNamed = isSdk ? `"function" in it && it.function.name === ${wanted}` : `it.function.name === ${wanted}`;
    const lacks = wanted
      ? `!${calls}?.some((it${isSdk || !isChecked(node) ? "" : ": { function: { name: string } }"}) => ${isNamed})`
      : `!${calls}?.length`;
    // An error body has no choices, and is the author's to handle.
    const test = isSdk ? lacks : `${reply}.choices && ${lacks}`;
    const stopReason = isSdk || !isChecked(node) ? `${choice}?.finish_reason` : undefined;
    return checkCode({ test, tool, stopReason }, handling, node);
  };
  const holder = wrapped(node).parent;
  if (ts.isVariableDeclaration(holder) && ts.isIdentifier(holder.name) && /\bawait\b|\.data$/.test(holder.getText()))
    return insertAfter(holder.parent.parent, codeFor(holder.name.text));
  return ts.isCallExpression(node) && (isSdk || !isChecked(node)) ? afterCall(node, codeFor) : undefined;
}
