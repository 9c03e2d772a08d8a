/** Backwards: the values that an expression can have, and where each is written. */
import { gather } from "../model/gather.js";
import { remember } from "../model/remember.js";
import { ts } from "../syntax/compiler.js";
import { targetOfGlobal } from "../syntax/globals.js";
import { targetOf } from "../syntax/modules.js";
import {
  callOf,
  descendants,
  enclosingFunction,
  isAccess,
  isFunction,
  isWrapper,
  keyOf,
  operatorOf,
  type AccessNode,
} from "../syntax/nodes.js";
import { declarationOf } from "../syntax/scope.js";
import { typeAt } from "../syntax/types.js";
import { valuesIn } from "./arrays.js";
import { valuesOfBinding, valuesOfTarget } from "./bindings.js";
import { BUDGETS, isAsking, step, within } from "./budget.js";
import { resultsOf } from "./calls.js";
import { valuesOfThis } from "./classes.js";
import { isFalsy, isMissing, scalarsOf, type Truth } from "./compute.js";
import { branch } from "./conditions.js";
import { isBuiltIn } from "./globals.js";
import { allMembers } from "./keys.js";
import { narrowed } from "./narrowing.js";
import { memberOf } from "./objects.js";
import { underPin } from "./pin.js";
import { inRow, pinnedOptions, selectorOf } from "./rows.js";
import type { Frame } from "./frames.js";
import {
  isNullish,
  lostAt,
  rerouted,
  scalarOf,
  unknownPart,
  undefinedAt,
  unknownAt,
  valueAt,
  type Scalar,
  type Value,
} from "./values.js";

export function evaluate(node: ts.Node, frame: Frame): Value[] {
  const ask = (): Value[] => {
    const values = step(() => distinct(valuesOf(node, frame)));
    return frame.root.pin?.as === undefined ? values : underPin(values, node, frame);
  };
  return isAsking()
    ? ask()
    : within(node.parent && callOf(node) ? BUDGETS.helper : BUDGETS.value, ask, () => [lostAt(node, frame, "limit")]);
}

/** Branches multiply the routes to one value; past a handful, one route to each is enough. */
function distinct(values: Value[]): Value[] {
  if (values.length <= 16) return values;
  const byNode = new Map<ts.Node, Map<unknown, Value>>();
  for (const value of values) {
    const twins = remember(byNode, value.node, () => new Map<unknown, Value>());
    const mark = markOf(value);
    const undecided = [{ test: undefined, holds: true, frame: value.frame, settled: false }];
    twins.set(mark, twins.has(mark) ? rerouted(value, { when: undecided, rows: [] }) : value);
  }
  return gather([...byNode.values()], (twins) => [...twins.values()]);
}

/** What tells apart the values that are written at one place. */
function markOf(value: Value): unknown {
  if (value.kind === "unknown") return value.computed ?? value.items ?? value.givenTo ?? value.gap?.kind;
  return value.kind === "object" || value.kind === "array" || value.kind === "text" ? value.frame : value.kind;
}

function scalarAt(node: ts.Node): Scalar | undefined {
  if (ts.isStringLiteralLike(node)) return node.text;
  if (ts.isNumericLiteral(node)) return Number(node.text);
  if (ts.isPrefixUnaryExpression(node) && node.operator === ts.SyntaxKind.MinusToken) {
    return ts.isNumericLiteral(node.operand) ? -Number(node.operand.text) : undefined;
  }
  if (node.kind === ts.SyntaxKind.NullKeyword) return null;
  return node.kind === ts.SyntaxKind.TrueKeyword || (node.kind === ts.SyntaxKind.FalseKeyword ? false : undefined);
}

function valuesOf(node: ts.Node, frame: Frame): Value[] {
  const scalar = scalarAt(node);
  if (scalar !== undefined) return [valueAt(node, frame, { kind: "literal", value: scalar })];
  if (ts.isIdentifier(node)) return valuesOfName(node, frame);
  if (isWrapper(node)) {
    const values = evaluate(node.expression, frame);
    return ts.isAssertionExpression(node) && !ts.isConstTypeReference(node.type) ? typedAs(values, node.type) : values;
  }
  if (ts.isObjectLiteralExpression(node) || ts.isEnumDeclaration(node)) {
    return [valueAt(node, frame, { kind: "object" })];
  }
  if (ts.isVoidExpression(node)) return [undefinedAt(node, frame)];
  if (ts.isArrayLiteralExpression(node)) return [valueAt(node, frame, { kind: "array" })];
  if (ts.isTemplateExpression(node)) return [valueAt(node, frame, { kind: "text" })];
  if (isFunction(node)) return [valueAt(node, frame, { kind: "function" })];
  if (ts.isClassLike(node)) return [valueAt(node, frame, { kind: "class" })];
  if (isAccess(node)) return valuesOfAccess(node, frame);
  if (ts.isCallExpression(node) || ts.isNewExpression(node)) return resultsOf(node, frame);
  if (ts.isConditionalExpression(node)) {
    const valuesOfArm = (arm: ts.Expression, holds: boolean): Value[] =>
      branch([{ test: node.condition, holds }], frame, () => narrowed(node, arm, evaluate(arm, frame)));
    return [...valuesOfArm(node.whenTrue, true), ...valuesOfArm(node.whenFalse, false)];
  }
  if (ts.isBinaryExpression(node)) return valuesOfBinary(node, frame);
  if (node.kind === ts.SyntaxKind.ThisKeyword || node.kind === ts.SyntaxKind.SuperKeyword)
    return valuesOfThis(node, frame);
  return [unknownAt(node, frame)];
}

/** Gives unknown values the type that the author declares for them. */
export function typedAs(values: Value[], type: ts.TypeNode | undefined): Value[] {
  if (!type) return values;
  return values.map((value) =>
    value.kind === "unknown" ? Object.assign(rerouted(value, {}), { type: typeAt(type) }) : value,
  );
}

function valuesOfName(name: ts.Identifier, frame: Frame): Value[] {
  if (name.text === "undefined") return [undefinedAt(name, frame)];
  const declaration = declarationOf(name);
  if (!declaration) return valuesOfGlobal(name, frame);
  const target = targetOf(declaration, "value");
  const isLocal = target?.kind === "declaration" && target.declaration === declaration;
  return isLocal ? valuesOfBinding(declaration, name, frame) : valuesOfTarget(target, name, frame);
}

function valuesOfGlobal(name: ts.Identifier, frame: Frame): Value[] {
  if (isBuiltIn(name.text)) return [unknownAt(name, frame)];
  const target = targetOfGlobal(name);
  return target ? valuesOfTarget(target, name, frame) : [lostAt(name, frame, "unresolved", name.text)];
}

function valuesOfAccess(node: AccessNode, frame: Frame): Value[] {
  const objects = evaluate(node.expression, frame);
  const readable = node.questionDotToken || objects.every(isNullish) ? objects : objects.filter((it) => !isNullish(it));
  const key = keyOf(node);
  if (key !== undefined) return gather(readable, (object) => memberOf(object, key, node));
  return valuesByIndex(readable, node as ts.ElementAccessExpression, frame);
}

function valuesByIndex(objects: Value[], node: ts.ElementAccessExpression, frame: Frame): Value[] {
  const selector = selectorOf(node.argumentExpression, frame);
  const pinned = selector && pinnedOptions(selector, frame)?.filter((option) => typeof option === "string");
  const keys = pinned?.length
    ? pinned
    : within(
        BUDGETS.key,
        () => scalarsOf(node.argumentExpression, frame)?.map(String),
        () => undefined,
      );
  return objects.flatMap((object) => {
    if (!keys && object.kind === "array") return valuesIn(object);
    const rows = keys
      ? new Map(keys.map((key) => [key, memberOf(object, key, node)]))
      : object.kind === "object" && allMembers(object);
    if (!rows || rows.size === 0)
      return object.kind === "unknown" ? unknownPart(object, undefined, node) : lostAt(node, frame, "computed-key");
    const isChoice = selector && (rows.size > 1 || pinned?.length);
    return [...rows].flatMap(([key, values]) => (isChoice ? inRow(selector, key, values) : values));
  });
}

function valuesOfBinary(node: ts.BinaryExpression, frame: Frame): Value[] {
  const { left, right } = node;
  switch (operatorOf(node)) {
    case "=":
    case ",":
      return evaluate(right, frame);
    case "??":
    case "??=":
      return withDefault(evaluate(left, frame), () => evaluate(right, frame));
    case "||":
    case "||=":
      return withDefault(evaluate(left, frame), () => evaluate(right, frame), isFalsy);
    case "&&":
      return [
        ...branch([{ test: left, holds: true }], frame, () => evaluate(right, frame)),
        ...branch([{ test: left, holds: false }], frame, () => falsyValuesOf(left, frame)),
      ];
    case "+":
    case "+=":
      return [sumOf(node, frame)];
    default:
      return [unknownAt(node, frame)];
  }
}

/** What `left && …` stops at. It counts as missing, but for a zero, which is a setting like any other. */
function falsyValuesOf(left: ts.Expression, frame: Frame): Value[] {
  const values = ts.isIdentifier(left) ? evaluate(left, frame) : [];
  return scalarOf(values) === 0 ? values : [undefinedAt(left, frame)];
}

/** `values`, with `fallback` in place of those that are missing or may be. */
export function withDefault(
  values: Value[],
  fallback: () => Value[],
  lacks: (value: Value) => Truth = isMissing,
): Value[] {
  const lacking = values.map(lacks);
  const present = values
    .filter((_, index) => !lacking[index])
    .map((value) => rerouted(value, { slots: value.slots.map((slot) => ({ ...slot, overridesDefault: true })) }));
  const isAlwaysThere = values.length > 0 && lacking.every((truth) => truth === false);
  return isAlwaysThere ? present : [...present, ...fallback()];
}

function sumOf(node: ts.BinaryExpression, frame: Frame): Value {
  const isText = (operand: ts.Expression): boolean =>
    ts.isStringLiteralLike(operand) || ts.isTemplateExpression(operand) || evaluate(operand, frame).some(isString);
  const joinsText = operatorOf(node) === "+=" ? isText(node.right) : isText(node.right) || isText(node.left);
  if (joinsText) return valueAt(node, frame, { kind: "text" });
  const [left, right] = [node.left, node.right].map((operand) => scalarOf(evaluate(operand, frame)));
  // A counter that grows with each call is not a constant.
  const isSum =
    !descendants(node, ts.isIdentifier).some((name) => enclosingFunction(declarationOf(name) ?? name)) &&
    typeof left === "number" &&
    typeof right === "number" &&
    operatorOf(node) === "+";
  return isSum ? valueAt(node, frame, { kind: "literal", value: left + right }) : unknownAt(node, frame);
}

export function isString(value: Value): boolean {
  if (value.kind === "literal") return typeof value.value === "string";
  return value.kind === "text" || (value.kind === "unknown" && value.type?.isString === true);
}

/** The strings that a value can be, with `\0` for each part that is not known. */
export function textsOf(value: Value, nesting = 0): string[] {
  const { node, frame } = value;
  if (value.kind === "literal") return [String(value.value)];
  if (value.kind !== "text" || nesting > 4) return ["\0"];
  const partsOf = (part: ts.Node): string[] => evaluate(part, frame).flatMap((it) => textsOf(it, nesting + 1));
  const join = (heads: string[], tails: string[]): string[] =>
    heads.flatMap((head) => tails.map((tail) => head + tail)).slice(0, 16);
  if (ts.isBinaryExpression(node)) return join(partsOf(node.left), partsOf(node.right));
  if (!ts.isTemplateExpression(node)) return ["\0"];
  return node.templateSpans.reduce(
    (heads, span) => join(join(heads, partsOf(span.expression)), [span.literal.text]),
    [node.head.text],
  );
}
