/** The server translates these requests, so they get the edits that are right whatever it passes on. */
import { elementsOf } from "../../flow/arrays.js";
import { membersOf } from "../../flow/objects.js";
import { stringIn, type Value } from "../../flow/values.js";
import type { Change, Key } from "../change.js";
import { samplingChanges } from "../common/sampling.js";
import type { Call, Dialect, Field, Forcing } from "../dialect.js";
import { holdOf } from "../hold.js";
import type { Intent } from "../intent.js";
import { MESSAGES } from "../messages/dialect.js";
import { checkChanges, type Replies } from "./check.js";
import { gatewayThinking } from "./thinking.js";

/** `isRouted`: every address of the call is a router's, which serves Claude to whoever picks it. */
export function chatDialect(replies: Replies, isRouted: boolean): Dialect {
  return {
    ...MESSAGES,
    toolName: ["function", "name"],
    toolSchema: ["function", "parameters"],
    framework: {
      keyOf,
      forcingsIn,
      write: (call, intent) => (isRouted || isKnownToReachClaude(call) ? write(call, intent, replies) : []),
    },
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

/** With no id to go by, a call that also serves other providers is not. */
function isKnownToReachClaude({ sink, model }: Call): boolean {
  return !sink.shared || model !== undefined;
}

function write(call: Call, intent: Intent, replies: Replies): Change[] {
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
    ...checkChanges(call, replies, unchecked),
  ];
}
