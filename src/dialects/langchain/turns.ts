/** The messages that a run sends, in any of the forms that LangChain takes. */
import { endingsOf } from "../../flow/endings.js";
import { evaluate, isString } from "../../flow/evaluate.js";
import { membersOf } from "../../flow/objects.js";
import { stringIn, type Value } from "../../flow/values.js";
import { ts } from "../../syntax/compiler.js";
import { asMethodCall, isCall } from "../../syntax/nodes.js";
import { argumentValues } from "../sink.js";
import type { Run, Uses } from "./uses.js";

const ROLES: Record<string, string> = { ai: "assistant", human: "user", developer: "system" };

/** The role of a message class, a `[role, text]` pair or a `{ role }` object. */
export function roleOf(turn: Value): string | undefined {
  const written =
    turn.kind === "external"
      ? /^(AI|Human|System)Message/.exec(turn.path[0] ?? "")?.[1]?.toLowerCase()
      : (stringIn(membersOf([turn], turn.kind === "array" ? "0" : "role")) ?? stringIn(membersOf([turn], "type")));
  return written && (ROLES[written] ?? written);
}

/** The lists that templates, or the messages formatted from them, are made from. Other values stay. */
export function listsIn(values: readonly Value[], nesting = 0): Value[] {
  return values.flatMap((value) => {
    const method = value.kind === "external" && nesting < 4 ? asMethodCall(value.node) : undefined;
    if (method?.name === "fromMessages") return argumentValues(method.call, 0, value.frame);
    const keepsTurns = method && /^(?:partial|invoke|formatMessages|formatPromptValue|withConfig)$/.test(method.name);
    return keepsTurns ? listsIn(evaluate(method.receiver, value.frame), nesting + 1) : [value];
  });
}

export function inputsOf({ call, frame, stage }: Run): Value[] {
  if (stage.feed) return evaluate(stage.feed.from, stage.feed.frame);
  const given = argumentValues(call, 0, frame);
  return stage.output === "state" ? membersOf(given, "messages") : given;
}

/** An assistant turn that a run's messages can end with. */
export function prefillIn({ runs }: Uses): Value | undefined {
  const endings = listsIn(runs.flatMap(inputsOf)).flatMap((list) => endingsOf(list));
  return endings.find(({ value }) => roleOf(value) === "assistant" && isWrittenOut(value))?.value;
}

/** A turn whose text is data and which a condition or a callback makes is part of a history, not a prefill. */
function isWrittenOut(turn: Value): boolean {
  const { node, frame, when } = turn;
  if (when.length === 0 && ts.isArrayLiteralExpression(node.parent)) return true;
  const given = isCall(node) ? argumentValues(node, 0, frame) : [turn];
  const texts = given.flatMap((it) => (isString(it) ? it : membersOf([it], it.kind === "array" ? "1" : "content")));
  return texts.every(({ kind }) => kind === "literal");
}
