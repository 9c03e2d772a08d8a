/** Reads which values of a tool choice force a call. */
import { evaluate } from "../../flow/evaluate.js";
import { membersOf } from "../../flow/objects.js";
import { isNullish, isOpaque, stringIn, type Condition, type Value } from "../../flow/values.js";
import { ts } from "../../syntax/compiler.js";
import { isAccess, keyOf, operatorOf, stringOf } from "../../syntax/nodes.js";
import type { Choices, Forcing } from "../dialect.js";

export const MESSAGES_CHOICES: Choices = {
  kindsOf: (choice) => membersOf([choice], "type"),
  isKnown: (choice) => !isOpaque(choice) && membersOf([choice], "type").every(({ kind }) => kind === "literal"),
  forcingsIn,
  typeKey: "type",
  limitsCalls: true,
};

function forcingsIn(choice: Value): Forcing[] {
  if (choice.kind !== "object") return [];
  const names = (): Value[] => membersOf([choice], "name").filter((it) => !isNullish(it));
  return membersOf([choice], "type").flatMap((tag) => {
    const type = stringIn([tag]);
    if (type !== "any" && type !== "tool") return [];
    const isTurnedAway = (condition: Condition): boolean =>
      !condition.holds && testedForTag(condition, type).some(({ node }) => node === choice.node);
    if (tag.when.some(isTurnedAway)) return [];
    return { value: { ...choice, when: tag.when }, name: type === "tool" ? names() : undefined };
  });
}

/** The values of `choice` in a condition `choice.type === tag`. */
function testedForTag({ test, frame }: Condition, tag: string): Value[] {
  if (!test || !ts.isBinaryExpression(test) || operatorOf(test) !== "===" || stringOf(test.right) !== tag) return [];
  return isAccess(test.left) && keyOf(test.left) === "type" ? evaluate(test.left.expression, frame) : [];
}

/** Forced choices that are tested for on the way, and sent as something else. */
export function demandsBehind(choices: readonly Value[]): Value[] {
  const conditions = choices.flatMap(({ when }) => when).filter(({ holds }) => holds);
  return conditions.flatMap((condition) => ["tool", "any"].flatMap((tag) => testedForTag(condition, tag)));
}
