/** From 5.5 on, a thinking block is valid only after the system prompt that it was written under. */
import { elementsOf } from "../../flow/arrays.js";
import { evaluate } from "../../flow/evaluate.js";
import type { Value } from "../../flow/values.js";
import { ts } from "../../syntax/compiler.js";
import { descendants, enclosingFunction } from "../../syntax/nodes.js";
import { declarationOf, isReference } from "../../syntax/scope.js";
import { isReplayed } from "./forcing.js";
import { inputsOf, listsIn, roleOf } from "./turns.js";
import type { Run, Uses } from "./uses.js";

/** A system turn that will not be the same when the reply that follows it is sent back. */
export function changingSystem({ runs }: Uses): ts.Node | undefined {
  const turns = runs.filter(isReplayed).flatMap(systemTurnsOf);
  const differing = turns.find(({ node }) => node.getText() !== turns[0]?.node.getText());
  return (differing ?? turns.find((turn) => readsClock(turn)))?.node;
}

function systemTurnsOf(run: Run): Value[] {
  const lists = listsIn(inputsOf(run)).map(elementsOf);
  // A prompt with no history in it starts a conversation of its own.
  const continued = lists.filter((turns) => turns.some(({ certain }) => !certain));
  return continued.flatMap(([first]) => first?.values.filter((turn) => roleOf(turn) === "system") ?? []);
}

function readsClock({ node, frame }: Value, nesting = 0): boolean {
  if (!enclosingFunction(node) || nesting > 3) return false;
  const names = descendants(node, ts.isIdentifier).filter(isReference);
  if (names.some((name) => name.text === "Date" && !declarationOf(name))) return true;
  return names.some((name) => evaluate(name, frame).some((it) => it.node !== name && readsClock(it, nesting + 1)));
}
