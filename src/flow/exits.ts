/** How control leaves statements and functions. */
import { remember } from "../model/remember.js";
import { ts } from "../syntax/compiler.js";
import {
  contains,
  descendants,
  enclosingFunction,
  exitOf,
  isFunction,
  siblingsOf,
  type FunctionNode,
} from "../syntax/nodes.js";

const exitsByFunction = new WeakMap<FunctionNode, ts.Node[]>();

/** Where a function returns nothing: each bare `return`, and its body if it can run to the end. */
export function emptyExitsOf(fn: FunctionNode): ts.Node[] {
  return remember(exitsByFunction, fn, () => {
    const { body } = fn;
    if (!body || !ts.isBlock(body)) return [];
    const bare = descendants(body, ts.isReturnStatement, (node) => !isFunction(node)).filter((it) => !it.expression);
    return runsThrough(body) ? [...bare, body] : bare;
  });
}

/** Whether what follows the statement can be reached. */
function runsThrough(statement: ts.Statement | undefined): boolean {
  if (!statement) return true;
  if (ts.isReturnStatement(statement) || ts.isThrowStatement(statement)) return false;
  if (ts.isBlock(statement)) return statement.statements.every(runsThrough);
  if (ts.isIfStatement(statement)) return runsThrough(statement.thenStatement) || runsThrough(statement.elseStatement);
  if (ts.isTryStatement(statement)) {
    const { tryBlock, catchClause } = statement;
    return runsThrough(tryBlock) || (catchClause !== undefined && runsThrough(catchClause.block));
  }
  if (ts.isSwitchStatement(statement)) {
    const { clauses } = statement.caseBlock;
    const lastRunsThrough = clauses.at(-1)?.statements.every(runsThrough) ?? true;
    return lastRunsThrough || !clauses.some(ts.isDefaultClause) || isLeftByBreak(statement);
  }
  return !isEndless(statement) || isLeftByBreak(statement);
}

function isEndless(loop: ts.Node): boolean {
  if (ts.isForStatement(loop)) return !loop.condition;
  return ts.isWhileStatement(loop) && loop.expression.kind === ts.SyntaxKind.TrueKeyword;
}

function isLeftByBreak(statement: ts.Statement): boolean {
  return descendants(statement, ts.isBreakStatement, (node) => !isFunction(node)).some(
    (jump) => targetOfJump(jump) === statement,
  );
}

/** The loop, `switch` or labelled statement that a `break` leaves or a `continue` goes round. */
function targetOfJump(jump: ts.BreakOrContinueStatement): ts.Node | undefined {
  const { label } = jump;
  if (label) {
    const named = ts.findAncestor(
      jump,
      (it): it is ts.LabeledStatement => ts.isLabeledStatement(it) && it.label.text === label.text,
    );
    return named?.statement;
  }
  return ts.findAncestor(
    jump,
    (it) => ts.isIterationStatement(it, false) || (ts.isSwitchStatement(it) && ts.isBreakStatement(jump)),
  );
}

/** Whether a block around `node` goes on to leave the loop, with no way round it before that. */
export function endsLoop(node: ts.Node, loop: ts.IterationStatement): boolean {
  for (let inner = node; inner !== loop; inner = inner.parent) {
    const later = siblingsOf(inner)?.filter(({ pos }) => pos >= inner.end) ?? [];
    if (later.some((statement) => descendants(statement, ts.isContinueStatement).length > 0)) return false;
    const exit = exitOf(later.at(-1));
    if (exit && !ts.isBreakStatement(exit)) return ts.isReturnStatement(exit);
    if (exit) return contains(targetOfJump(exit) ?? exit, loop);
  }
  return false;
}

/** Whether control can get from `start` to `goal` by a jump that skips `end`. */
export function jumpsBetween(start: ts.Node, end: ts.Node, goal: ts.Node): boolean {
  const scope = enclosingFunction(start) ?? start.getSourceFile();
  const isJump = (node: ts.Node): node is ts.BreakOrContinueStatement | ts.ReturnStatement =>
    ts.isBreakOrContinueStatement(node) || ts.isReturnStatement(node);
  const isBetween = (node: ts.Node): boolean => node.pos >= start.end && node.end <= end.pos;
  return descendants(scope, isJump, (node) => !isFunction(node) && node.end > start.end && node.pos < end.pos)
    .filter(isBetween)
    .some((jump) => {
      if (ts.isReturnStatement(jump)) return !contains(scope, goal);
      const target = targetOfJump(jump) ?? jump;
      return contains(target, end) && (ts.isContinueStatement(jump) || !contains(target, goal));
    });
}
