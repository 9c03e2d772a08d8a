/** Where the standard library's promises, lists and Maps put what they hold. Both searches forwards go by it. */
import { asMethodCall, dottedName, type CallNode } from "../syntax/nodes.js";
import { ANY_KEY } from "./steps/paths.js";

/** What is found under the keys `from` of an operand is found under the keys `to` of where it goes. */
export interface Passage {
  from: readonly string[];
  to: readonly string[];
}

const WHOLE: Passage = { from: [], to: [] };
export const ELEMENT: Passage = { from: [ANY_KEY], to: [] };
export const SAME_ELEMENTS: Passage = { from: [ANY_KEY], to: [ANY_KEY] };
const AS_PAIRS: Passage = { from: [ANY_KEY], to: [ANY_KEY, "1"] };
const OUT_OF_PAIRS: Passage = { from: [ANY_KEY, "1"], to: [ANY_KEY] };

function tableOf(...rows: [names: string, passage: Passage][]): Map<string, Passage> {
  return new Map(rows.flatMap(([names, passage]) => names.split(" ").map((name) => [name, passage] as const)));
}

/** From the receiver of a method to its result. */
export const METHOD_RESULTS = tableOf(
  ["catch finally bind trim clone", WHOLE],
  ["find findLast at pop shift get", ELEMENT],
  ["filter slice concat flat reverse toReversed sort toSorted splice toSpliced with values", SAME_ELEMENTS],
  ["entries", AS_PAIRS],
  ["next", { from: [ANY_KEY], to: ["value"] }],
);

const FUNCTION_RESULTS = tableOf(
  ["Promise.race Promise.any", ELEMENT],
  ["Set Object.values Array.from", SAME_ELEMENTS],
  ["Object.entries", AS_PAIRS],
  ["Map Object.fromEntries", OUT_OF_PAIRS],
  ["Promise.allSettled", { from: [ANY_KEY], to: [ANY_KEY, "value"] }],
);

/** From the argument of a function to its result. */
export function passageThrough(call: CallNode): Passage | undefined {
  const name = dottedName(call.expression);
  return name === "Array.from" && call.arguments?.length !== 1 ? undefined : FUNCTION_RESULTS.get(name);
}

/** The methods that hand each element to the first parameter of their callback. */
export const ITERATORS = new Set(
  "map flatMap forEach filter find findLast findIndex findLastIndex some every".split(" "),
);

export function isFold(method: string | undefined): boolean {
  return method === "reduce" || method === "reduceRight";
}

/** The parameter of its callback to which a method hands the elements. */
export function positionOfElement(method: string): number | undefined {
  if (isFold(method)) return 1;
  return ITERATORS.has(method) || method === "sort" || method === "toSorted" ? 0 : undefined;
}

/** Whether the call keeps the argument at `position` as an element of its receiver. */
export function keepsArgument(call: CallNode, position: number): boolean {
  const name = asMethodCall(call)?.name;
  if (name === "push" || name === "unshift") return true;
  if (name === "splice") return position > 1;
  return name === "add" ? call.arguments?.length === 1 : name === "set" && position === 1;
}
