import { remember } from "../model/remember.js";
import { ts } from "../syntax/compiler.js";
import {
  contains,
  descendants,
  enclosingFunction,
  exitOf,
  isFunction,
  isReturnValue,
  loopAround,
  operatorOf,
  siblingsOf,
} from "../syntax/nodes.js";
import { cached, spend } from "./budget.js";
import { areEqual, truthOf, type Truth } from "./compute.js";
import { endsLoop } from "./exits.js";
import type { Frame } from "./frames.js";
import { under, type Condition, type Value } from "./values.js";

export type Test = Pick<Condition, "test" | "equals" | "holds" | "clause">;

export const UNDECIDED: Test = { test: undefined, holds: true };

/** The values of a branch, marked with its conditions; none if the branch cannot be taken in this frame. */
export function branch(tests: readonly Test[], frame: Frame, values: () => readonly Value[]): Value[] {
  const when = settle(tests, frame);
  return when ? under(when, values()) : [];
}

export function settle(tests: readonly Test[], frame: Frame): Condition[] | undefined {
  spend(tests.length >> 2);
  const when: Condition[] = [];
  for (const test of tests) {
    const truth = truthOfTest(test, frame);
    if (truth === !test.holds) return undefined;
    when.push({
      test: test.test,
      equals: test.equals,
      clause: test.clause,
      holds: test.holds,
      frame,
      settled: truth !== undefined,
    });
  }
  return when;
}

export function negate(when: readonly Condition[], frame: Frame): Condition[] {
  const open = when.filter(({ settled }) => !settled);
  const [only] = open;
  return [only && open.length === 1 ? { ...only, holds: !only.holds } : { ...UNDECIDED, frame, settled: false }];
}

function truthOfTest({ test, equals, clause }: Test, frame: Frame): Truth {
  if (!test) return clause && reaches(clause, frame);
  const ask = (): Truth => (equals ? areEqual(test, equals, frame) : truthOf(test, frame));
  return cached(frame.truths, equals ?? test, ask, undefined);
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
    } else if (ts.isBinaryExpression(parent) && child === parent.right && ts.isExpressionStatement(parent.parent)) {
      tests.unshift(...testsOfShortCircuit(parent));
    } else if (ts.isCaseOrDefaultClause(child)) {
      tests.unshift(...testsOfClause(child));
    } else if (ts.isCatchClause(child)) {
      tests.unshift(UNDECIDED);
    }
  }
  return tests;
}

/** `test && write()`, as a statement. */
function testsOfShortCircuit(statement: ts.BinaryExpression): Test[] {
  const operator = operatorOf(statement);
  if (operator === "&&" || operator === "||") return [{ test: statement.left, holds: operator === "&&" }];
  return operator === "??" ? [UNDECIDED] : [];
}

function testsOfClause(clause: ts.CaseOrDefaultClause): Test[] {
  const { clauses, parent } = clause.parent;
  const previous = clauses[clauses.indexOf(clause) - 1];
  // A clause that others fall into has no single test, but it is still about the value that is switched on.
  if (previous && !exitOf(previous.statements.at(-1))) return [{ ...UNDECIDED, equals: parent.expression, clause }];
  if (ts.isCaseClause(clause)) return [{ test: parent.expression, equals: clause.expression, holds: true }];
  return clauses
    .filter(ts.isCaseClause)
    .map((it) => ({ test: parent.expression, equals: it.expression, holds: false }));
}

/** Whether a `switch` gets to a clause that others fall into. */
function reaches(clause: ts.CaseOrDefaultClause, frame: Frame): Truth {
  const { clauses, parent } = clause.parent;
  const matches = (it: ts.CaseOrDefaultClause): Truth =>
    ts.isCaseClause(it) ? areEqual(parent.expression, it.expression, frame) : false;
  const truths = clauses.map(matches);
  if (truths.includes(undefined)) return undefined;
  const start = truths.includes(true) ? truths.indexOf(true) : clauses.findIndex(ts.isDefaultClause);
  const end = clauses.indexOf(clause);
  if (start < 0 || start > end) return false;
  const passed = clauses.slice(start, end);
  if (passed.some(({ statements }) => exitOf(statements.at(-1)))) return false;
  return passed.every(({ statements }) => statements.length === 0) || undefined;
}

/** The tests under which a function gets to `expression`: those around it, and earlier returns not taken. */
export function testsToReach(expression: ts.Node): Test[] {
  // A function's body stands for its end.
  const earlier =
    ts.isBlock(expression) && isFunction(expression.parent) ? expression.statements.flatMap(testsToPass) : [];
  for (let node: ts.Node = expression; !isFunction(node) && node.parent; node = node.parent) {
    for (const sibling of siblingsOf(node) ?? []) {
      if (sibling === node) break;
      earlier.push(...testsToPass(sibling));
    }
  }
  return [...earlier, ...testsAround(expression)];
}

/** The tests that a statement must fail if it is not to return. */
function testsToPass(statement: ts.Statement): Test[] {
  const returns = (last: ts.Statement | undefined): boolean => exitOf(last)?.kind === ts.SyntaxKind.ReturnStatement;
  if (ts.isSwitchStatement(statement)) {
    const { clauses } = statement.caseBlock;
    const leaves = (index: number): boolean => {
      const run = clauses.slice(index).find(({ statements }) => statements.length > 0);
      return run !== undefined && returns(run.statements.at(-1)) && descendants(run, ts.isBreakStatement).length === 0;
    };
    return clauses.flatMap((it, index) =>
      ts.isCaseClause(it) && leaves(index) ? { test: statement.expression, equals: it.expression, holds: false } : [],
    );
  }
  if (!ts.isIfStatement(statement) || !returns(statement.thenStatement)) return [];
  const { expression, elseStatement } = statement;
  return [{ test: expression, holds: false }, ...(elseStatement ? testsToPass(elseStatement) : [])];
}

const testsByUse = new WeakMap<ts.Node, Map<ts.Node, Map<ts.Node, Test[] | undefined>>>();

/**
 * The tests under which `use` sees the effect of `write`; undefined if it never does. `keeper` is the declaration
 * of what is written.
 */
export function testsOfWrite(write: ts.Node, use: ts.Node, keeper: ts.Node): readonly Test[] | undefined {
  const byWrite = remember(testsByUse, use, () => new Map<ts.Node, Map<ts.Node, Test[] | undefined>>());
  const byKeeper = remember(byWrite, write, () => new Map<ts.Node, Test[] | undefined>());
  return remember(byKeeper, keeper, () => testsBetween(write, use, keeper));
}

function testsBetween(write: ts.Node, use: ts.Node, keeper: ts.Node): Test[] | undefined {
  const fn = enclosingFunction(write);
  const tests = testsAround(write, use);
  // A whole class stands for the reads of its field from outside.
  if (!fn && ts.isClassLike(use) && contains(use, write)) return [...tests, UNDECIDED];
  const scope = fn ?? write.getSourceFile();
  if (!contains(scope, use))
    return fn || !contains(scope, keeper) ? [...tests, UNDECIDED] : ifReached(write, use, tests);
  const inOtherArm = (): boolean =>
    testsAround(use, write).some((mine) => tests.some(({ test }) => test && test === mine.test));
  if (write.end <= use.pos && !inOtherArm()) return ifReached(write, use, tests);
  const comesRound =
    enclosingFunction(use) !== fn || followsReturn(write, use) || roundOf(write, use, keeper) !== undefined;
  return comesRound ? [...tests, UNDECIDED] : undefined;
}

/** A `finally` block runs before the caller gets what its `try` returns. */
function followsReturn(write: ts.Node, use: ts.Node): boolean {
  const block = ts.findAncestor(
    write,
    (it) => it.parent && ts.isTryStatement(it.parent) && it.parent.finallyBlock === it,
  );
  return block !== undefined && isReturnValue(use) && contains(block.parent, use);
}

/** A loop may not run at all, and a `try` may not get as far as the write. */
function ifReached(write: ts.Node, use: ts.Node, tests: Test[]): Test[] {
  const part = loopAround(write) ?? forgivenBlockAround(write);
  return part && !contains(part, use) ? [...tests, UNDECIDED] : tests;
}

/** The innermost `try` block whose `catch` lets the function go on. */
function forgivenBlockAround(node: ts.Node): ts.Node | undefined {
  return ts.findAncestor(node, (it) => {
    if (isFunction(it)) return "quit";
    const statement = it.parent && ts.isTryStatement(it.parent) ? it.parent : undefined;
    return statement?.tryBlock === it && statement.catchClause !== undefined && !exitOf(statement.catchClause.block);
  });
}

/** The innermost loop or function whose next turn or run brings what `write` did round to `use`. */
export function roundOf(write: ts.Node, use: ts.Node, keeper: ts.Node): ts.Node | undefined {
  for (let loop = loopAround(write); loop; loop = loopAround(loop)) {
    if (contains(loop, use) && !contains(loop.statement, keeper) && !endsLoop(write, loop)) return loop;
  }
  const fn = enclosingFunction(write);
  return fn && !contains(fn, keeper) ? fn : undefined;
}
