import type { Model } from "../claude/models.js";
import { elementsOf, valuesIn, type Element } from "../flow/arrays.js";
import { endingsOf, type Ending } from "../flow/endings.js";
import { evaluate } from "../flow/evaluate.js";
import { membersOf } from "../flow/objects.js";
import { isOpaque, stringIn, type Value } from "../flow/values.js";
import { callTaking, contains, enclosingFunction } from "../syntax/nodes.js";

/** An assistant turn that the messages can end with. Run-time data is taken to end with a user turn. */
export function prefillIn(lists: readonly Value[], model: Model | undefined): Value | undefined {
  const all = lists.flatMap((list) => endingsOf(list));
  const possible = model?.prefill ? all.find(({ value }) => mayBeWrittenForAssistant(value)) : undefined;
  if (possible) return possible.value;
  const endings = all.filter(({ value }) => roleOf(value) === "assistant");
  const turns = endings.length > 0 ? lists.flatMap(valuesIn) : [];
  return endings.find((ending) => !precedesData(ending.value, lists) && isSentLast(ending, turns, model))?.value;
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
  return lists.some((list) => {
    const elements = elementsOf(list);
    const position = elements.findLastIndex(({ values }) => values.some(({ node }) => node === turn.node));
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

function isSentLast({ value, mayBeFollowed }: Ending, turns: readonly Value[], model: Model | undefined): boolean {
  // A model that rejects a prefill already shows that a turn which may be followed always is.
  if (model?.prefill === false) return !mayBeFollowed && !isReplayed(value);
  if (!isReplayed(value)) return true;
  // A reply that is sent back is followed by its tools' results, or continues a paused turn.
  const around = enclosingFunction(value.node) ?? value.node.getSourceFile();
  const isAnswer = (turn: Value): boolean =>
    roleOf(turn) === "user" && contains(around, turn.node) && turn.node.pos > value.node.pos;
  return !mayBeFollowed && !turns.some(isAnswer) && !around.getText().includes("pause_turn");
}
