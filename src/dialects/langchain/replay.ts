/** From 5.5 on, a thinking block is valid only after the system prompt and the tools that it was written under. */
import { differsBetweenCalls, isSameReceiver } from "../../flow/arguments.js";
import { elementsOf, withSources } from "../../flow/arrays.js";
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
  const replayed = runs.filter(isReplayed);
  const turns = replayed.flatMap(systemTurnsOf);
  const differing = turns.find(({ node }) => node.getText() !== turns[0]?.node.getText());
  const lasting = replayed.filter(hasLastingHistory).flatMap(systemTurnsOf);
  return (differing ?? turns.find((turn) => readsClock(turn)) ?? lasting.find(isGivenPerCall))?.node;
}

/** A run that goes on with another's list of turns, under other tools. */
export function changingTools({ runs }: Uses): ts.Node | undefined {
  const historyOf = ({
    call: {
      arguments: [input],
    },
  }: Run): ts.Node | undefined => (input && ts.isIdentifier(input) ? declarationOf(input) : undefined);
  const differs = (first: Run, next: Run): boolean =>
    historyOf(first) !== undefined &&
    historyOf(first) === historyOf(next) &&
    first.call.end < next.call.end &&
    first.stage.tools?.getText() !== next.stage.tools?.getText();
  return runs.find((next) => runs.some((first) => differs(first, next) && isReplayed(first)))?.call;
}

function systemTurnsOf(run: Run): Value[] {
  const lists = listsIn(inputsOf(run)).map(elementsOf);
  // A prompt with no history in it starts a conversation of its own.
  const continued = lists.filter((turns) => turns.some(({ certain }) => !certain));
  return continued.flatMap(([first]) => first?.values.filter((turn) => roleOf(turn) === "system") ?? []);
}

/** A module or an instance keeps the turns from one call to the next. */
function hasLastingHistory(run: Run): boolean {
  const keepers = listsIn(inputsOf(run))
    .flatMap(withSources)
    .flatMap(({ sightings }) => sightings);
  return keepers.some(({ keeper }) => ts.isClassLike(keeper) || !enclosingFunction(keeper));
}

/** It is made from what its function's callers pass, and they pass different things. */
function isGivenPerCall({ node }: Value): boolean {
  return descendants(node, ts.isIdentifier)
    .filter(isReference)
    .some((name) => differsBetweenCalls(name, isSameReceiver));
}

function readsClock({ node, frame }: Value, nesting = 0): boolean {
  if (!enclosingFunction(node) || nesting > 3) return false;
  const names = descendants(node, ts.isIdentifier).filter(isReference);
  if (names.some((name) => name.text === "Date" && !declarationOf(name))) return true;
  return names.some((name) => evaluate(name, frame).some((it) => it.node !== name && readsClock(it, nesting + 1)));
}
