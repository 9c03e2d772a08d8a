import { ts } from "../syntax/compiler.js";
import { asMethodCall, dottedName, type MethodCall } from "../syntax/nodes.js";
import { allowFor } from "./budget.js";
import { callbackValues } from "./calls.js";
import { entriesOf, givenTo, isCollection, isStore } from "./collections.js";
import { evaluate } from "./evaluate.js";
import { allMembers } from "./keys.js";
import { asPartsOf, conditionsOf, mutationsOf } from "./mutations.js";
import { LONG_TABLE } from "./rows.js";
import type { Frame } from "./frames.js";
import {
  computedAt,
  isBeingRead,
  whileReading,
  isNullish,
  unknownPart,
  valueAt,
  type Element,
  type Mutation,
  type Value,
} from "./values.js";

export type { Element };

/** The elements of an array in order, with those pushed later. What cannot be seen is one unknown element. */
export function elementsOf(array: Value): Element[] {
  if (isNullish(array) || isBeingRead(array)) return [];
  return whileReading(array, () => {
    const elements = mutationsOf(array).reduce(afterChange, initialElements(array));
    return elements.map((it) => ({ ...it, values: asPartsOf(array, undefined, it.values) }));
  });
}

/** Every value that any element can have. */
export function valuesIn(array: Value): Value[] {
  return elementsOf(array).flatMap(({ values }) => values);
}

function uncertain(elements: Element[]): Element[] {
  return elements.map((element) => ({ ...element, certain: false }));
}

function spread(arrays: Value[]): Element[] {
  const elements = arrays.flatMap(elementsOf);
  return arrays.length === 1 ? elements : uncertain(elements);
}

export function listed(nodes: readonly ts.Expression[], frame: Frame): Element[] {
  return nodes.flatMap((node) =>
    ts.isSpreadElement(node)
      ? spread(evaluate(node.expression, frame))
      : { values: evaluate(node, frame), certain: true },
  );
}

function hiddenIn(array: Value): Element[] {
  return [{ values: [unknownPart(array, undefined)], certain: false }];
}

export function initialElements(array: Value): Element[] {
  const { node, frame } = array;
  if (array.kind === "unknown" && array.items) return array.items;
  if (isCollection(array, "Set")) return givenTo(array).flatMap((given) => spread(evaluate(given, frame)));
  if (isCollection(array, "Map") && !isStore(array))
    return entriesOf(array).map(({ key, values }) => ({ values: [pairAt(array, key, values)], certain: false }));
  if (array.kind !== "array") return hiddenIn(array);
  if (ts.isArrayLiteralExpression(node)) {
    if (node.elements.length > LONG_TABLE) allowFor(node, node.elements.length);
    return listed(node.elements, frame);
  }
  const method = asMethodCall(node);
  return (method && derivedElements(method, frame)) ?? hiddenIn(array);
}

function derivedElements({ call, receiver, name }: MethodCall, frame: Frame): Element[] | undefined {
  const [first, second] = call.arguments;
  if (first && dottedName(receiver) === "Object") return elementsOfTables(evaluate(first, frame), name);
  if (first && dottedName(receiver) === "Array") return second ? undefined : spread(evaluate(first, frame));
  if (first && name === "map") return [{ values: callbackValues(first, frame), certain: false, unordered: true }];
  if (name === "flatMap") return undefined;
  const own = spread(evaluate(receiver, frame));
  if (name !== "concat") return uncertain(own);
  const added = call.arguments.map((argument) => evaluate(argument, frame));
  const isItem = ({ kind }: Value): boolean => kind === "object" || kind === "literal";
  return [...own, ...added.flatMap((values) => (values.every(isItem) ? { values, certain: true } : spread(values)))];
}

function pairAt({ node, frame }: Value, key: Value[], values: Value[]): Value {
  return valueAt(node, frame, { kind: "unknown", items: [key, values].map((it) => ({ values: it, certain: true })) });
}

/** What `Object.keys`, `values` or `entries` lists. */
function elementsOfTables(tables: Value[], name: string): Element[] {
  const elements: Element[] = [];
  for (const table of tables) {
    const members = allMembers(table);
    if (!members) elements.push(...hiddenIn(table));
    for (const [key, values] of members ?? []) {
      const keyValue = computedAt(table.node, table.frame, key);
      const entry = pairAt(table, [keyValue], values);
      elements.push({ values: { keys: [keyValue], values }[name] ?? [entry], certain: tables.length === 1 });
    }
  }
  return elements;
}

/** `elements`, with what a change adds or may take away. */
function afterChange(elements: Element[], mutation: Mutation): Element[] {
  const { kind, node, path, values, frame, gap } = mutation;
  const when = conditionsOf(mutation);
  if (!when) return elements;
  const anywhere = (added: Element[]): Element[] => uncertain(added).map((it) => ({ ...it, unordered: true }));
  if (kind === "lost")
    return [...elements, ...anywhere([{ values: [valueAt(node, frame, { kind: "unknown", gap })], certain: false }])];
  if (kind === "set") return [...uncertain(elements), ...(path[0] === "length" ? [] : anywhere(listed(values, frame)))];
  if (kind !== "append" && kind !== "prepend")
    return [...uncertain(elements), ...anywhere(listed(values.slice(2), frame))];
  const unordered = when.some(({ test }) => !test);
  const given = listed(values, frame).map((element) => ({ unordered, ...element }));
  const added = when.every(({ settled }) => settled) ? given : uncertain(given);
  return kind === "append" ? [...elements, ...added] : [...added, ...elements];
}

/** What stands at an index; every element, if the places are not certain up to there. */
export function elementAt(elements: readonly Element[], index: number): Value[] | undefined {
  const isPlaced = elements.slice(0, index + 1).every(({ certain }) => certain);
  return isPlaced ? elements[index]?.values : elements.flatMap(({ values }) => values);
}

export function isPushedTo(array: Value): boolean {
  return mutationsOf(array).some(({ kind }) => kind === "append" || kind === "prepend");
}

/** The list, and those that it is mapped, filtered or spread from. */
export function withSources(list: Value): Value[] {
  const { kind, node, frame } = list;
  if (kind !== "array" || isBeingRead(list)) return [list];
  const method = asMethodCall(node);
  const spreads = ts.isArrayLiteralExpression(node) ? node.elements.filter(ts.isSpreadElement) : [];
  const sources = method ? [method.receiver] : spreads.map(({ expression }) => expression);
  return [list, ...whileReading(list, () => sources.flatMap((it) => evaluate(it, frame)).flatMap(withSources))];
}
