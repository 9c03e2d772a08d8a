/** How the author's conditions come out for a reply that is only imagined. */
import { regExpOf, runMethod } from "../../flow/built-ins.js";
import { ts } from "../../syntax/compiler.js";
import { asMethodCall, dottedName, isEquality, isNegation, operatorOf, stringOf, unwrap } from "../../syntax/nodes.js";

/** Undefined where the value is not known. */
export type Outcome = { value: unknown } | undefined;
/** Knows the expressions that stand for parts of that reply. */
export type Leaf = (node: ts.Expression) => Outcome;

const WORDS = new Map<string, unknown>([
  ["true", true],
  ["false", false],
  ["null", null],
  ["undefined", undefined],
  ["-1", -1],
]);

export function outcomeOf(expression: ts.Expression, leaf: Leaf): Outcome {
  const node = unwrap(expression);
  const of: Leaf = (inner) => outcomeOf(inner, leaf);
  const known = leaf(node) ?? literal(node);
  if (known) return known;
  if (ts.isBinaryExpression(node)) return binary(node, of);
  if (ts.isCallExpression(node)) return builtIn(node, of);
  if (ts.isArrayLiteralExpression(node)) {
    const elements = node.elements.map(of);
    return elements.every(Boolean) ? { value: elements.map((element) => element?.value) } : undefined;
  }
  if (ts.isConditionalExpression(node)) {
    const test = of(node.condition);
    return test && of(test.value ? node.whenTrue : node.whenFalse);
  }
  if (ts.isTypeOfExpression(node)) return mapped(of(node.expression), (value) => typeof value);
  return isNegation(node) ? mapped(of(node.operand), (value) => !value) : undefined;
}

export function isBlank(outcome: Outcome): boolean {
  return outcome !== undefined && (!outcome.value || (Array.isArray(outcome.value) && outcome.value.length === 0));
}

function mapped(outcome: Outcome, change: (value: unknown) => unknown): Outcome {
  return outcome && { value: change(outcome.value) };
}

function literal(node: ts.Expression): Outcome {
  if (ts.isNumericLiteral(node)) return { value: Number(node.text) };
  if (ts.isStringLiteralLike(node)) return { value: stringOf(node) };
  const word = node.getWidth() <= "undefined".length ? node.getText() : "";
  return WORDS.has(word) ? { value: WORDS.get(word) } : undefined;
}

function binary(node: ts.BinaryExpression, of: Leaf): Outcome {
  const operator = operatorOf(node) ?? "";
  const [left, right] = [of(node.left), of(node.right)];
  if (operator === "??") return left && (isNullish(left.value) ? right : left);
  if (operator === "&&" || operator === "||") {
    const decisive = [left, right].find((side) => side && Boolean(side.value) === (operator === "||"));
    return decisive ?? (left && right);
  }
  if (!left || !right) return undefined;
  if (operator === "in") return { value: Object.hasOwn(Object(right.value) as object, String(left.value)) };
  if (isEquality(node)) {
    const bothMissing = operator.length === 2 && isNullish(left.value) && isNullish(right.value);
    return { value: (bothMissing || left.value === right.value) === operator.startsWith("=") };
  }
  const [a, b] = [Number(left.value), Number(right.value)];
  const orders: Record<string, boolean> = { "<": a < b, "<=": a <= b, ">": a > b, ">=": a >= b };
  return operator in orders ? { value: orders[operator] } : undefined;
}

function builtIn(call: ts.CallExpression, of: Leaf): Outcome {
  const argument = call.arguments[0] && of(call.arguments[0]);
  const name = dottedName(call.expression);
  if (name === "Array.isArray") return mapped(argument, Array.isArray);
  if (name === "Boolean") return mapped(argument, Boolean);
  if (name === "String") return mapped(argument, String);
  if (name === "Object.hasOwn" || name.endsWith("hasOwnProperty.call")) return hasKey(argument, call.arguments[1], of);
  const method = asMethodCall(call);
  if (method?.name === "hasOwnProperty") return hasKey(of(method.receiver), call.arguments[0], of);
  if (method?.name === "test" && ts.isRegularExpressionLiteral(method.receiver))
    return typeof argument?.value === "string" ? matched(method.receiver.text, argument.value) : undefined;
  const receiver = method && of(method.receiver);
  if (!method || !receiver) return undefined;
  const { value } = receiver;
  if (isNullish(value)) return ts.isOptionalChain(call) ? { value: undefined } : undefined;
  if (typeof value === "string" && method.name === "trim") return { value: value.trim() };
  if (!argument) return undefined;
  if (Array.isArray(value) && /^(includes|has)$/.test(method.name)) return { value: value.includes(argument.value) };
  const isTextTest = method.name === "includes" || method.name === "startsWith" || method.name === "endsWith";
  if (typeof value !== "string" || !isTextTest) return undefined;
  return { value: value[method.name as "includes"](String(argument.value)) };
}

function hasKey(owner: Outcome, key: ts.Expression | undefined, of: Leaf): Outcome {
  const name = key && of(key);
  return owner && name && { value: Object.hasOwn(Object(owner.value) as object, String(name.value)) };
}

function matched(pattern: string, text: string): Outcome {
  try {
    return { value: runMethod("test", regExpOf(pattern), [text]) };
  } catch {
    return undefined;
  }
}

function isNullish(value: unknown): boolean {
  return value === undefined || value === null;
}
