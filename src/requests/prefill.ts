import type { Model } from "../claude/models.js";
import { endingsOf, type Ending } from "../flow/endings.js";
import { membersOf } from "../flow/objects.js";
import { isOpaque, stringIn, type Value } from "../flow/values.js";
import { enclosingFunction } from "../syntax/nodes.js";

/** An assistant turn that the messages can end with. Run-time data is taken to end with a user turn. */
export function prefillIn(lists: readonly Value[], model: Model | undefined): Value | undefined {
  const endings = lists.flatMap((list) => endingsOf(list)).filter(({ value }) => isAssistantTurn(value));
  return endings.find((ending) => isSentLast(ending, model))?.value;
}

/** A role that is chosen by the data, as in a mapped history, is the data's. */
function isAssistantTurn(turn: Value): boolean {
  return stringIn(membersOf([turn], "role")) === "assistant";
}

function isSentLast({ value, mayBeFollowed }: Ending, model: Model | undefined): boolean {
  const isReplayed = membersOf([value], "content").every(isOpaque);
  // A model that rejects a prefill already shows that a turn which may be followed always is.
  if (model?.prefill === false) return !mayBeFollowed && !isReplayed;
  if (!isReplayed) return true;
  // A reply that is sent back is followed by its tools' results, or continues a paused turn.
  const around = (enclosingFunction(value.node) ?? value.node.getSourceFile()).getText();
  return !mayBeFollowed && !around.includes("pause_turn");
}
