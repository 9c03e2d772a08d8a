import { ts } from "../syntax/compiler.js";
import { callbackValues } from "./calls.js";
import { settle, testsOfWrite } from "./conditions.js";
import { evaluate } from "./evaluate.js";
import { allMembers } from "./keys.js";
import { asMethodCall, dottedName } from "../syntax/nodes.js";
import { isNullish, unknownAt, type Frame, type Value } from "./values.js";

/** Methods that hand each element to a callback. */
export const ITERATORS = new Set(["map", "flatMap", "forEach", "filter", "find", "findLast", "some", "every"]);

export interface Element {
  values: Value[];
  /** It stands in the array exactly once. */
  certain: boolean;
  /** A loop or another function adds it, so its place in the order is not known. */
  unordered?: boolean;
}

const reading = new Set<ts.Node>();

/** The elements of an array in order, with those pushed later. What cannot be seen is one unknown element. */
export function elementsOf(array: Value): Element[] {
  if (isNullish(array) || reading.has(array.node)) return [];
  reading.add(array.node);
  try {
    return [...initialElements(array), ...addedElements(array)];
  } finally {
    reading.delete(array.node);
  }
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

function listed(nodes: readonly ts.Expression[], frame: Frame): Element[] {
  return nodes.flatMap((node) =>
    ts.isSpreadElement(node)
      ? spread(evaluate(node.expression, frame))
      : { values: evaluate(node, frame), certain: true },
  );
}

function initialElements(array: Value): Element[] {
  const { node, frame } = array;
  const hidden = [
    { values: [unknownAt(node, frame, array.kind === "unknown" ? array.type?.element() : undefined)], certain: false },
  ];
  if (array.kind !== "array") return hidden;
  if (ts.isArrayLiteralExpression(node)) return listed(node.elements, frame);
  const method = asMethodCall(node);
  const [first] = method?.call.arguments ?? [];
  if (!method) return hidden;
  if (first && dottedName(method.call.expression) === "Object.values") {
    const tables = evaluate(first, frame).map(allMembers);
    return tables.flatMap((table) =>
      table ? [...table.values()].map((values) => ({ values, certain: true })) : hidden,
    );
  }
  if (first && method.name === "map")
    return [{ values: callbackValues(first, frame), certain: false, unordered: true }];
  if (method.name === "flatMap") return hidden;
  const own = spread(evaluate(method.receiver, frame));
  if (method.name !== "concat") return uncertain(own);
  const added = method.call.arguments.map((argument) => evaluate(argument, frame));
  return [
    ...own,
    ...added.flatMap((values) =>
      values.every(({ kind }) => kind === "object") ? { values, certain: true } : spread(values),
    ),
  ];
}

function addedElements({ mutations }: Value): Element[] {
  return mutations.flatMap(({ kind, node, path, values, frame, use }) => {
    const tests = kind === "append" && path.length === 0 ? testsOfWrite(node, use) : undefined;
    const when = tests && settle(tests, frame);
    if (!when) return [];
    const unordered = when.some(({ test }) => !test);
    const elements = listed(values, frame).map((element) => ({ unordered, ...element }));
    return when.every(({ settled }) => settled) ? elements : uncertain(elements);
  });
}

export function isPushedTo({ mutations }: Value): boolean {
  return mutations.some(({ kind }) => kind === "append");
}
