/** Operators, templates and calls of the standard library, on the outcomes of their operands. */
import { ts } from "../syntax/compiler.js";
import {
  asMethodCall,
  descendants,
  dottedName,
  isCall,
  isEquality,
  isNegation,
  operatorOf,
  type CallNode,
  type MethodCall,
} from "../syntax/nodes.js";
import { declarationOf } from "../syntax/scope.js";
import { FUNCTIONS, METHODS, OPERATORS, regExpOf, runMethod } from "./built-ins.js";
import { outcomesOf } from "./compute.js";
import { hasKey, MEMBERSHIP_TESTS, membershipOf } from "./membership.js";
import { plainChangesOf } from "./mutations.js";
import {
  agreed,
  isData,
  isScalar,
  not,
  outcomesOfTruth,
  truthOfOutcome,
  type Data,
  type Outcome,
  type Truth,
} from "./outcomes.js";
import type { Frame } from "./frames.js";
import { isOpaque, type Value } from "./values.js";

/** Operands multiply. Past this many outcomes an operation counts as unknown. */
const MAX_OUTCOMES = 256;
const TESTS = new Set(["Boolean", "Array.isArray", "Object.hasOwn", "Object.prototype.hasOwnProperty.call"]);

export function isOperation(node: ts.Node): boolean {
  if (ts.isBinaryExpression(node))
    return isEquality(node) || OPERATORS.has(operatorOf(node) ?? "") || /^(&&|\|\||in)$/.test(operatorOf(node) ?? "");
  if (!isCall(node))
    return (
      isNegation(node) ||
      ts.isTypeOfExpression(node) ||
      ts.isTemplateExpression(node) ||
      ts.isRegularExpressionLiteral(node)
    );
  const [name, method = ""] = [dottedName(node.expression), asMethodCall(node)?.name];
  return FUNCTIONS.has(name) || TESTS.has(name) || METHODS.has(method) || MEMBERSHIP_TESTS.has(method);
}

/** Undefined if an operand is not known well enough. */
export function operate(node: ts.Node, frame: Frame): Outcome[] | undefined {
  if (ts.isRegularExpressionLiteral(node)) return combine([], frame, () => regExpOf(node.text));
  if (ts.isBinaryExpression(node)) return operateOnTwo(node, frame);
  if (isNegation(node)) return outcomesOfTruth(not(truthOfOperand(node.operand, frame)));
  if (ts.isTypeOfExpression(node)) return typesOf(outcomesOf(node.expression, frame));
  if (isCall(node)) return resultOfCall(node, frame);
  if (!ts.isTemplateExpression(node)) return undefined;
  const { head, templateSpans: spans } = node;
  const fill = (parts: Data[]): string =>
    head.text + spans.map(({ literal }, index) => String(parts[index]) + literal.text).join("");
  return combine(
    spans.map(({ expression }) => expression),
    frame,
    fill,
  );
}

function truthOfOperand(operand: ts.Expression, frame: Frame): Truth {
  return agreed(outcomesOf(operand, frame).map(truthOfOutcome));
}

/** Runs `work` on each choice of data for the operands. */
function combine(
  operands: readonly ts.Expression[],
  frame: Frame,
  work: (data: Data[]) => Data,
): Outcome[] | undefined {
  let choices: Data[][] = [[]];
  for (const operand of operands) {
    const outcomes = outcomesOf(operand, frame);
    if (!outcomes.every(isData) || choices.length * outcomes.length > MAX_OUTCOMES) return undefined;
    choices = choices.flatMap((choice) => outcomes.map(({ data }) => [...choice, data]));
  }
  try {
    return choices.map((choice) => ({ data: work(choice) }));
  } catch {
    // The program would throw here too, or the operation is not one that is run.
    return undefined;
  }
}

function operateOnTwo(node: ts.BinaryExpression, frame: Frame): Outcome[] | undefined {
  const { left, right } = node;
  const operator = operatorOf(node) ?? "";
  if (operator === "in") return outcomesOfTruth(hasKey(right, left, frame));
  if (operator === "&&" || operator === "||") return shortCircuit(node, operator === "||", frame);
  const run = OPERATORS.get(operator);
  if (isCounter(node, frame)) return undefined;
  if (run) return compareLength(node, frame) ?? combine([left, right], frame, ([a, b]) => run(a as never, b as never));
  const rights = outcomesOf(right, frame);
  const isUnknown = rights.some((it) => !isData(it) && it.kind === "unknown");
  const equal = isUnknown ? undefined : equalityOf(outcomesOf(left, frame), rights, operator.length === 2);
  return outcomesOfTruth(operator.startsWith("=") ? equal : not(equal));
}

/** One turn of a recursion stands for all later ones, so `depth + 1` is no constant. */
function isCounter(node: ts.BinaryExpression, frame: Frame): boolean {
  const isNumber = (it: Outcome): boolean => isData(it) && typeof it.data === "number";
  const isGiven = (name: ts.Identifier): boolean => ts.findAncestor(declarationOf(name), ts.isParameter) !== undefined;
  if (!/^[-+*/]$/.test(operatorOf(node) ?? "") || !descendants(node, ts.isIdentifier).some(isGiven)) return false;
  return outcomesOf(node.right, frame).some(isNumber);
}

/** `list.length > 0` holds for a list that has one element for certain, whatever else it has. */
function compareLength(node: ts.BinaryExpression, frame: Frame): Outcome[] | undefined {
  const isPositive =
    operatorOf(node) === ">" && node.right.getText() === "0" && node.left.getText().endsWith(".length");
  return isPositive ? outcomesOfTruth(truthOfOperand(node.left, frame)) : undefined;
}

function shortCircuit({ left, right }: ts.BinaryExpression, decisive: boolean, frame: Frame): Outcome[] {
  const lefts = outcomesOf(left, frame);
  const deciding = lefts.filter((it) => truthOfOutcome(it) !== !decisive);
  if (lefts.every((it) => truthOfOutcome(it) === decisive)) return lefts;
  const decided = (it: Outcome): Outcome => (isData(it) ? it : { ...it, truth: decisive });
  return [...deciding.map(decided), ...outcomesOf(right, frame)];
}

/** Names a capitalised import from another package, so that two of them can be compared. */
function importedClass(outcome: Outcome): string | undefined {
  const isClass = !isData(outcome) && outcome.kind === "external" && /^[A-Z][a-z]\w*$/.test(outcome.path.join("."));
  return isClass ? `${outcome.module} ${outcome.path[0]}` : undefined;
}

export function equalityOf(lefts: readonly Outcome[], rights: readonly Outcome[], loosely: boolean): Truth {
  const isNothing = (it: Outcome): boolean => isData(it) && (it.data === undefined || it.data === null);
  const equal = (a: Outcome, b: Outcome): Truth => {
    // oxlint-disable-next-line eqeqeq -- this is the user's operator
    if (isScalar(a) && isScalar(b)) return loosely ? a.data == b.data : a.data === b.data;
    const [one, other] = [importedClass(a), importedClass(b)];
    if (one && other) return one === other;
    const isThere = (it: Outcome): boolean => isData(it) || (!isOpaque(it) && !ts.isOptionalChain(it.node));
    return (isNothing(a) && isThere(b)) || (isNothing(b) && isThere(a)) ? false : undefined;
  };
  return agreed(lefts.flatMap((a) => rights.map((b) => equal(a, b))));
}

const TYPE_NAMES: Partial<Record<Value["kind"], string>> = {
  object: "object",
  instance: "object",
  function: "function",
  class: "function",
};

function typesOf(outcomes: readonly Outcome[]): Outcome[] | undefined {
  const names = outcomes.map((it) => (isData(it) ? typeof it.data : TYPE_NAMES[it.kind]));
  return names.includes(undefined) ? undefined : names.map((data) => ({ data }));
}

function resultOfCall(call: CallNode, frame: Frame): Outcome[] | undefined {
  const name = dottedName(call.expression);
  const given = call.arguments ?? [];
  const [first, second] = given;
  if (ts.isIdentifier(call.expression) && declarationOf(call.expression)) return undefined;
  const run = FUNCTIONS.get(name);
  if (run) return combine(given, frame, (data) => run(...(data as never[])));
  if (first && name === "Boolean") return outcomesOfTruth(truthOfOperand(first, frame));
  if (first && name === "Array.isArray") return outcomesOfTruth(agreed(outcomesOf(first, frame).map(isList)));
  if (first && second && TESTS.has(name)) return outcomesOfTruth(hasKey(first, second, frame));
  const method = asMethodCall(call);
  return method && resultOfMethod(method, frame);
}

function isList(outcome: Outcome): Truth {
  if (isData(outcome)) return Array.isArray(outcome.data);
  if (outcome.kind === "array") return truthOfOutcome(outcome);
  return isOpaque(outcome) ? undefined : false;
}

function resultOfMethod(method: MethodCall, frame: Frame): Outcome[] | undefined {
  const { call, receiver, name } = method;
  const membership = MEMBERSHIP_TESTS.has(name) ? membershipOf(method, frame) : undefined;
  if (membership !== undefined) return outcomesOfTruth(membership);
  if (!METHODS.has(name)) return undefined;
  const skips = (it: Data): boolean => ts.isOptionalChain(call) && (it === undefined || it === null);
  return combine([receiver, ...call.arguments], frame, ([it, ...given]) =>
    skips(it) ? undefined : runMethod(name, it, given),
  );
}

/** One member of each outcome; with no key, any element. */
export function memberOfOutcome(outcomes: readonly Outcome[], key: string | undefined): Outcome[] | undefined {
  const members = outcomes.map((outcome): Outcome[] | undefined => {
    if (!isData(outcome)) return key === "length" && outcome.kind === "array" ? lengthOf(outcome) : undefined;
    const { data } = outcome;
    if (key === undefined) return Array.isArray(data) ? data.map((item) => ({ data: item })) : undefined;
    const isPlainKey = /^(\d+|length)$/.test(key);
    return isPlainKey ? [{ data: (data as unknown as Record<string, Data> | undefined)?.[key] }] : undefined;
  });
  return members.every((it) => it !== undefined) ? members.flat() : undefined;
}

/** Only a lower bound is trusted, as a list that looks empty is mostly there to be filled. */
function lengthOf(list: Value): Outcome[] | undefined {
  const { node } = list;
  const isFilled = ts.isArrayLiteralExpression(node) && !node.elements.every(ts.isSpreadElement);
  return isFilled && plainChangesOf(list).length === 0 ? [{ ...list, kind: "unknown", truth: true }] : undefined;
}
