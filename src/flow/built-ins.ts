/** The operators and library functions that are run on known data. None has an effect, and none runs the user's code. */
import type { Data } from "./outcomes.js";

type Operand = number & string;

export const OPERATORS = new Map<string, (a: Operand, b: Operand) => Data>([
  ["+", (a, b) => a + b],
  ["-", (a, b) => a - b],
  ["*", (a, b) => a * b],
  ["/", (a, b) => a / b],
  ["<", (a, b) => a < b],
  ["<=", (a, b) => a <= b],
  [">", (a, b) => a > b],
  [">=", (a, b) => a >= b],
]);

export const FUNCTIONS = new Map<string, (...given: Operand[]) => Data>([
  ["String", String],
  ["Number", Number],
  ["parseInt", parseInt],
  ["parseFloat", parseFloat],
  ["Number.parseInt", parseInt],
  ["Number.parseFloat", parseFloat],
  ["encodeURIComponent", encodeURIComponent],
  ["RegExp", RegExp],
]);

/** Of strings, lists and patterns. */
export const METHODS = new Set(
  `toLowerCase toUpperCase toLocaleLowerCase trim trimStart trimEnd replace replaceAll slice substring substr at charAt
  concat toString normalize includes startsWith endsWith indexOf lastIndexOf search match split test exec join pop
  shift`.split(/\s+/),
);

/** Ids are short. The bounds keep a user's pattern from backtracking for long. */
const MAX_SUBJECT = 128;
const REPEATED_GROUP = /[+*|}][^()]*\)[+*{]/;

function isSafe(operands: readonly Data[]): boolean {
  const patterns = operands.filter((it) => it instanceof RegExp);
  const isShort = operands.every((it) => typeof it !== "string" || it.length <= MAX_SUBJECT);
  return patterns.length === 0 || (isShort && !patterns.some(({ source }) => REPEATED_GROUP.test(source)));
}

/** Throws where the receiver has no such method, or running it would not be safe. */
export function runMethod(name: string, receiver: Data, given: readonly Data[]): Data {
  if (!isSafe([receiver, ...given])) throw new RangeError("a pattern that may be slow");
  const copy = Array.isArray(receiver) ? [...receiver] : receiver;
  const method = (copy as unknown as Record<string, (...operands: Data[]) => Data>)[name];
  if (!method) throw new TypeError(`no method ${name}`);
  return method.apply(copy, [...given]);
}

export function regExpOf(literal: string): RegExp {
  const end = literal.lastIndexOf("/");
  return new RegExp(literal.slice(1, end), literal.slice(end + 1));
}
