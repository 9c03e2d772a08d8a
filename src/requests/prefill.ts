import type { Model } from "../claude/models.js";
import { elementsOf, valuesIn, withSources, type Element } from "../flow/arrays.js";
import { endingsOf, type Ending } from "../flow/endings.js";
import { evaluate } from "../flow/evaluate.js";
import { membersOf } from "../flow/objects.js";
import { isOpaque, stringIn, type Value } from "../flow/values.js";
import { ts } from "../syntax/compiler.js";
import {
  asMethodCall,
  callTaking,
  contains,
  enclosingFunction,
  exitOf,
  statementOf,
  wrapped,
} from "../syntax/nodes.js";
import { isPrefillFromFile } from "./prefill-data.js";
import { recordedRoles } from "./prefill-records.js";

/** An assistant turn that the messages can end with. Data from outside the project is taken to end with a user turn. */
export function prefillIn(lists: readonly Value[], model: Model | undefined, send: ts.Node): Value | undefined {
  const all = lists.flatMap((list) => endingsOf(list));
  const hasAssistant = all.some(({ value }) => roleOf(value) === "assistant");
  const turns = hasAssistant ? lists.flatMap(valuesIn) : [];
  const isPrefill = (ending: Ending): boolean =>
    roleOf(ending.value) === "assistant"
      ? !precedesData(ending.value, lists) && isSentLast(ending, turns, model)
      : model?.prefill === true && mayBeWrittenForAssistant(ending.value);
  const candidates = all.filter(isPrefill).map(({ value }) => value);
  const recorded = candidates.length > 0 ? recordedRoles(lists, send) : new Set();
  const isOpen = (role: Value): boolean =>
    stringIn([role]) === "assistant" && !recorded.has(role.node) && !isPutFirst(role.node);
  const written = candidates.find((turn) => membersOf([turn], "role").some(isOpen));
  const isRead = ({ value, mayBeFollowed }: Ending): boolean =>
    model?.prefill !== false && !mayBeFollowed && isOpaque(value) && isPrefillFromFile(value);
  return written ?? all.find(isRead)?.value;
}

/** The role is that of a turn which is put before all others. */
function isPutFirst(role: ts.Node): boolean {
  const turn = wrapped(role).parent.parent;
  return turn !== undefined && asMethodCall(callTaking(turn))?.name === "unshift";
}

/** One literal makes the turns of both roles, as in `add(role, text)`, and the author writes text for the assistant. */
function mayBeWrittenForAssistant(turn: Value): boolean {
  if (roleOf(turn) !== undefined) return false;
  const isWritten = ({ kind }: Value): boolean => kind === "literal";
  const roles = membersOf([turn], "role").filter((role) => stringIn([role]) === "assistant");
  return roles.some(({ node, frame }) => {
    const beside = callTaking(node)?.arguments?.filter((argument) => !contains(argument, node));
    if (!beside) return membersOf([turn], "content").every(isWritten);
    return beside.some((argument) => evaluate(argument, frame).some((it) => stringIn([it])));
  });
}

/** An example turn, say, with run-time messages spread after it. */
function precedesData(turn: Value, lists: readonly Value[]): boolean {
  // A copy of the turn, as `map` makes for a cache breakpoint, stands where the turn with its role does.
  const written = [turn.node, ...membersOf([turn], "role").map(({ node }) => wrapped(node).parent.parent)];
  return lists.flatMap(withSources).some((list) => {
    const elements = elementsOf(list);
    const position = elements.findLastIndex(({ values }) => values.some(({ node }) => written.includes(node)));
    const isData = ({ values }: Element): boolean =>
      values.length > 0 && values.every((it) => roleOf(it) === undefined);
    return position >= 0 && !elements[position]?.unordered && elements.slice(position + 1).some(isData);
  });
}

/** Undefined for a role that the data chooses, as in a mapped history. */
function roleOf(turn: Value): string | undefined {
  return stringIn(membersOf([turn], "role"));
}

/** The turn holds what came back from a call, and not text that the author wrote for the model to go on from. */
function isReplayed(turn: Value): boolean {
  const isFromOutside = (content: Value): boolean =>
    content.kind === "array" ? valuesIn(content).some(isOpaque) : isOpaque(content);
  return membersOf([turn], "content").every(isFromOutside);
}

/** It is added in a branch that then leaves its function, as a canned answer is in place of a request. */
function isOfEarlyExit(turn: Value): boolean {
  return membersOf([turn], "role").every(({ node }) => {
    const statement = statementOf(node);
    const branch = statement && ts.isExpressionStatement(statement) ? statement.parent : undefined;
    return (
      branch !== undefined && ts.isBlock(branch) && ts.isIfStatement(branch.parent) && exitOf(branch) !== undefined
    );
  });
}

function isSentLast({ value, mayBeFollowed }: Ending, turns: readonly Value[], model: Model | undefined): boolean {
  // A model that rejects a prefill already shows that a turn which may be followed always is.
  if (model?.prefill === false) return !mayBeFollowed && !isReplayed(value) && !isOfEarlyExit(value);
  if (!isReplayed(value)) return true;
  // A reply that is sent back is followed by its tools' results, or continues a paused turn.
  const around = enclosingFunction(value.node) ?? value.node.getSourceFile();
  const isAnswer = (turn: Value): boolean =>
    roleOf(turn) === "user" && contains(around, turn.node) && turn.node.pos > value.node.pos;
  return !mayBeFollowed && !turns.some(isAnswer) && !around.getText().includes("pause_turn");
}
