/** Whether a piece of code runs, given the tests whose outcome is known. */
import { ts } from "../../syntax/compiler.js";
import { contains, operatorOf, siblingsOf } from "../../syntax/nodes.js";
import type { Leaf, Outcome } from "./outcome.js";

/** `always`: no test stands in the way. `chosen`: known tests alone lead there. `maybe`: others have a say. */
export type Reach = "never" | "maybe" | "chosen" | "always";

const WEAKEST_FIRST: readonly Reach[] = ["never", "maybe", "chosen", "always"];

function weakest(reaches: readonly Reach[]): Reach {
  return WEAKEST_FIRST.find((reach) => reaches.includes(reach)) ?? "always";
}

function given(outcome: Outcome, wanted: boolean): Reach {
  if (!outcome) return "maybe";
  return Boolean(outcome.value) === wanted ? "chosen" : "never";
}

/** Looks at the tests inside `scope` that come after `start`. */
export function reachOf(node: ts.Node, scope: ts.Node, start: ts.Node, of: Leaf): Reach {
  const steps: Reach[] = [];
  for (let child = node; child !== scope && child.parent; child = child.parent) {
    const isBetween = ({ pos, end }: ts.Node): boolean => end <= child.pos && pos >= start.end;
    const earlier = siblingsOf(child)?.filter(
      (it) => isBetween(it) || (it.end <= child.pos && !contains(scope, start)),
    );
    steps.push(into(child, of), past(earlier ?? [], of));
    if (steps.includes("never")) break;
  }
  return weakest(steps);
}

/** From a node's parent into the node. */
function into(child: ts.Node, of: Leaf): Reach {
  const { parent } = child;
  if (ts.isIfStatement(parent) && child !== parent.expression)
    return given(of(parent.expression), child === parent.thenStatement);
  if (ts.isConditionalExpression(parent) && child !== parent.condition)
    return given(of(parent.condition), child === parent.whenTrue);
  if (ts.isCaseOrDefaultClause(child)) return intoClause(child, of);
  if (ts.isCatchClause(child)) return "maybe";
  if (!ts.isBinaryExpression(parent) || child !== parent.right) return "always";
  const operator = operatorOf(parent);
  if (operator === "&&" || operator === "||") return given(of(parent.left), operator === "&&");
  const left = operator === "??" ? of(parent.left) : undefined;
  return operator === "??" ? given(left && { value: (left.value ?? null) === null }, true) : "always";
}

/** The clauses that a `switch` runs from its entry on; undefined if the entry is not known. */
function clausesFromEntry(
  { expression, caseBlock }: ts.SwitchStatement,
  of: Leaf,
): ts.CaseOrDefaultClause[] | undefined {
  const subject = of(expression);
  if (!subject) return undefined;
  const { clauses } = caseBlock;
  for (const [index, clause] of clauses.entries()) {
    const label = ts.isCaseClause(clause) ? of(clause.expression) : { value: clause };
    if (!label) return undefined;
    if (label.value === subject.value) return clauses.slice(index);
  }
  const fallback = clauses.findIndex(ts.isDefaultClause);
  return fallback < 0 ? [] : clauses.slice(fallback);
}

function intoClause(clause: ts.CaseOrDefaultClause, of: Leaf): Reach {
  const run = clausesFromEntry(clause.parent.parent, of);
  if (!run) return "maybe";
  if (!run.includes(clause)) return "never";
  const before = run.slice(0, run.indexOf(clause)).flatMap(({ statements }) => statements);
  return weakest(["chosen", past(before, of)]);
}

/** Whether control comes out at the end of the statements. A `break` of `within` does. */
function past(statements: readonly ts.Statement[], of: Leaf, within?: ts.SwitchStatement): Reach {
  const steps: Reach[] = [];
  for (const statement of statements) {
    if (within && endsInBreak(statement)) break;
    steps.push(pastOne(statement, of, within));
  }
  return weakest(steps);
}

function endsInBreak(statement: ts.Statement | undefined): boolean {
  if (statement && ts.isBlock(statement)) return endsInBreak(statement.statements.at(-1));
  return statement !== undefined && ts.isBreakStatement(statement) && !statement.label;
}

function pastOne(statement: ts.Statement | undefined, of: Leaf, within?: ts.SwitchStatement): Reach {
  if (!statement || (within && endsInBreak(statement))) return "always";
  if (ts.isReturnStatement(statement) || ts.isThrowStatement(statement) || ts.isBreakOrContinueStatement(statement))
    return "never";
  if (ts.isBlock(statement)) return past(statement.statements, of, within);
  if (ts.isSwitchStatement(statement)) {
    const run = clausesFromEntry(statement, of)?.flatMap(({ statements }) => statements);
    return run ? past(run, of, statement) : "always";
  }
  if (!ts.isIfStatement(statement)) return "always";
  const [yes, no] = [pastOne(statement.thenStatement, of, within), pastOne(statement.elseStatement, of, within)];
  if (yes === no) return yes;
  const test = of(statement.expression);
  return test ? weakest(["chosen", test.value ? yes : no]) : "maybe";
}
