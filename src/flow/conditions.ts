import { ts } from "../syntax/compiler.js";
import { BUDGETS, measured, within } from "./budget.js";
import { evaluate } from "./evaluate.js";
import { declarationOf } from "../syntax/scope.js";
import {
  asMethodCall,
  contains,
  enclosingFunction,
  exitOf,
  isEquality,
  isFunction,
  isNegation,
  loopAround,
  operatorOf,
  siblingsOf,
  unwrap,
} from "../syntax/nodes.js";
import { isNullish, isOpaque, under, type Condition, type Frame, type Value } from "./values.js";

export type Test = Pick<Condition, "test" | "equals" | "holds">;
type Truth = boolean | undefined;

export const UNDECIDED: Test = { test: undefined, holds: true };

/** The values of a branch, marked with its conditions; none if the branch cannot be taken in this frame. */
export function branch(tests: readonly Test[], frame: Frame, values: () => readonly Value[]): Value[] {
  const when = settle(tests, frame);
  return when ? under(when, values()) : [];
}

export function settle(tests: readonly Test[], frame: Frame): Condition[] | undefined {
  const when: Condition[] = [];
  for (const test of tests) {
    const truth = truthOfTest(test, frame);
    if (truth === !test.holds) return undefined;
    when.push({ ...test, frame, settled: truth !== undefined });
  }
  return when;
}

export function negate(when: readonly Condition[], frame: Frame): Condition[] {
  const open = when.filter(({ settled }) => !settled);
  const [only] = open;
  return [only && open.length === 1 ? { ...only, holds: !only.holds } : { ...UNDECIDED, frame, settled: false }];
}

function truthOfTest({ test, equals }: Test, frame: Frame): Truth {
  if (!test) return undefined;
  const ask = (): Truth => (equals ? areEqual(test, equals, frame, false) : truthOf(test, frame));
  const key = equals ?? test;
  if (frame.truths.has(key)) return frame.truths.get(key);
  const [truth, complete] = measured(() => within(BUDGETS.condition, ask, () => undefined));
  if (complete) frame.truths.set(key, truth);
  return truth;
}

function agreed(truths: readonly Truth[]): Truth {
  return truths.every((truth) => truth === truths[0]) ? truths[0] : undefined;
}

export function truthOfValue(value: Value): Truth {
  if (value.kind === "literal") return Boolean(value.value);
  if (value.kind === "text") return ts.isTemplateExpression(value.node) && value.node.head.text ? true : undefined;
  return isOpaque(value) ? undefined : value.kind !== "undefined";
}

/** As `evaluate`, but under the root's `pin`. */
function operandValues(node: ts.Expression, frame: Frame): Value[] {
  const { pin } = frame.root;
  const isSame = (other: ts.Node): boolean =>
    enclosingFunction(other) === enclosingFunction(node) && other.getText() === node.getText();
  if (pin?.expressions.some(isSame)) return [pin.chosen];
  const values = evaluate(node, frame);
  if (!pin || !values.some((value) => value.node === pin.chosen.node)) return values;
  return values.filter((value) => value.node === pin.chosen.node || !pin.among.has(value.node));
}

function truthOf(expression: ts.Expression, frame: Frame): Truth {
  const node = unwrap(expression);
  if (isNegation(node)) {
    const truth = truthOf(node.operand, frame);
    return truth === undefined ? undefined : !truth;
  }
  const operator = operatorOf(node) ?? "";
  if (isEquality(node)) {
    const equal = areEqual(node.left, node.right, frame, operator.length === 2);
    return equal === undefined ? undefined : equal === operator.startsWith("=");
  }
  if (ts.isBinaryExpression(node) && (operator === "&&" || operator === "||")) {
    const decisive = operator === "||";
    const left = truthOf(node.left, frame);
    const right = left === decisive ? left : truthOf(node.right, frame);
    return right === decisive ? decisive : agreed([left, right]);
  }
  const subject = subjectOfStringTest(node);
  if (subject) {
    const outcome = (value: Value): Truth =>
      value.kind === "literal" && typeof value.value === "string" ? runStringTest(node, value.value) : undefined;
    return agreed(operandValues(subject, frame).map(outcome));
  }
  const list = lengthTested(node);
  if (list) return agreed(evaluate(list, frame).map(hasElements));
  // What a call returns is rarely constant, and finding out would parse much of the project.
  return ts.isCallExpression(node) ? undefined : agreed(operandValues(node, frame).map(truthOfValue));
}

/** The `list` in `list.length` or `list.length > 0`. */
function lengthTested(node: ts.Expression): ts.Expression | undefined {
  const isPositive = ts.isBinaryExpression(node) && operatorOf(node) === ">" && node.right.getText() === "0";
  const length = isPositive ? unwrap(node.left) : node;
  return ts.isPropertyAccessExpression(length) && length.name.text === "length" ? length.expression : undefined;
}

function hasElements(value: Value): Truth {
  if (isNullish(value)) return false;
  const { node, mutations } = value;
  const filled = ts.isArrayLiteralExpression(node) && node.elements.some((element) => !ts.isSpreadElement(element));
  return filled && mutations.length === 0 ? true : undefined;
}

/** Names a capitalised import from another package, so that two of them can be compared. */
function importedClass(value: Value): string | undefined {
  return value.kind === "external" && /^[A-Z][a-z]\w*$/.test(value.path.join("."))
    ? `${value.module} ${value.path[0]}`
    : undefined;
}

function areEqual(left: ts.Expression, right: ts.Expression, frame: Frame, loosely: boolean): Truth {
  const rights = operandValues(right, frame);
  const equal = (a: Value, b: Value): Truth => {
    const [one, other] = [a, b].map(importedClass);
    if (one && other) return one === other;
    if (isOpaque(a) || isOpaque(b)) return undefined;
    if (isNullish(a) || isNullish(b)) return isNullish(a) && isNullish(b) && (loosely || a.kind === b.kind);
    return a.kind === "literal" && b.kind === "literal" ? a.value === b.value : undefined;
  };
  if (rights.some(({ kind }) => kind === "unknown")) return undefined;
  return agreed(operandValues(left, frame).flatMap((a) => rights.map((b) => equal(a, b))));
}

/** The string that `x.includes("…")`, `x.startsWith("…")`, `x.match(/…/)` or `/…/.test(x)` looks at. */
export function subjectOfStringTest(node: ts.Node): ts.Expression | undefined {
  const method = asMethodCall(node);
  const [argument] = method?.call.arguments ?? [];
  if (!method || !argument || runStringTest(node, "") === undefined) return undefined;
  return method.name === "test" ? argument : method.receiver;
}

/** What such a test gives for `subject`; undefined if it is none, or if its pattern is not written out. */
export function runStringTest(node: ts.Node, subject: string): Truth {
  const method = asMethodCall(node);
  const written = method?.name === "test" ? unwrap(method.receiver) : method?.call.arguments[0];
  const target = written && ts.isIdentifier(written) ? declarationOf(written) : undefined;
  const isConstant = target && ts.isVariableDeclaration(target) && target.parent.flags & ts.NodeFlags.Const;
  const pattern = isConstant ? target.initializer : written;
  if (!method || !pattern) return undefined;
  const { name } = method;
  if (ts.isStringLiteralLike(pattern) && (name === "includes" || name === "startsWith" || name === "endsWith")) {
    return subject[name](pattern.text);
  }
  if (!ts.isRegularExpressionLiteral(pattern) || (name !== "test" && name !== "match")) return undefined;
  const end = pattern.text.lastIndexOf("/");
  // Ids are short. The bound keeps a user's pattern from backtracking for long on any other string.
  if (subject.length > 64) return undefined;
  try {
    return new RegExp(pattern.text.slice(1, end), pattern.text.slice(end + 1)).test(subject);
  } catch {
    return undefined;
  }
}

/** The tests that decide whether `node` runs, leaving out those that `use` stands under too. */
export function testsAround(node: ts.Node, use?: ts.Node): Test[] {
  const tests: Test[] = [];
  for (let child = node; !isFunction(child) && child.parent; child = child.parent) {
    const { parent } = child;
    if (use && contains(child, use)) break;
    if (ts.isIfStatement(parent) && child !== parent.expression) {
      tests.unshift({ test: parent.expression, holds: child === parent.thenStatement });
    } else if (ts.isConditionalExpression(parent) && child !== parent.condition) {
      tests.unshift({ test: parent.condition, holds: child === parent.whenTrue });
    } else if (ts.isCaseOrDefaultClause(child)) {
      tests.unshift(...testsOfClause(child));
    } else if (ts.isCatchClause(child)) {
      tests.unshift(UNDECIDED);
    }
  }
  return tests;
}

/** A clause that others fall into has no single test, but it is still about the value that is switched on. */
function testsOfFallThrough({ parent }: ts.CaseOrDefaultClause): Test[] {
  return [{ ...UNDECIDED, equals: parent.parent.expression }];
}

function testsOfClause(clause: ts.CaseOrDefaultClause): Test[] {
  const { clauses, parent } = clause.parent;
  const previous = clauses[clauses.indexOf(clause) - 1];
  if (previous && !exitOf(previous.statements.at(-1))) return testsOfFallThrough(clause);
  if (ts.isCaseClause(clause)) return [{ test: parent.expression, equals: clause.expression, holds: true }];
  return clauses
    .filter(ts.isCaseClause)
    .map((it) => ({ test: parent.expression, equals: it.expression, holds: false }));
}

/** The tests under which a function gets to `expression`: those around it, and earlier returns not taken. */
export function testsToReach(expression: ts.Expression): Test[] {
  const earlier: Test[] = [];
  for (let node: ts.Node = expression; !isFunction(node) && node.parent; node = node.parent) {
    for (const sibling of siblingsOf(node) ?? []) {
      if (sibling === node) break;
      const exit = ts.isIfStatement(sibling) && exitOf(sibling.thenStatement);
      if (exit && ts.isReturnStatement(exit)) earlier.push({ test: sibling.expression, holds: false });
    }
  }
  return [...earlier, ...testsAround(expression)];
}

/** The tests under which `use` sees the effect of `write`; undefined if it never does. */
export function testsOfWrite(write: ts.Node, use: ts.Node): Test[] | undefined {
  const fn = enclosingFunction(write);
  const tests = testsAround(write, use);
  if (fn && !contains(fn, use)) return [...tests, UNDECIDED];
  const loop = loopAround(write);
  if (write.end <= use.pos || !contains(fn ?? write.getSourceFile(), use)) {
    const inOtherArm = testsAround(use, write).some((mine) => tests.some(({ test }) => test && test === mine.test));
    if (inOtherArm && !loop) return undefined;
    return loop && !contains(loop, use) ? [...tests, UNDECIDED] : tests;
  }
  const comesRound = enclosingFunction(use) !== fn || (loop && contains(loop, use));
  return comesRound ? [...tests, UNDECIDED] : undefined;
}
