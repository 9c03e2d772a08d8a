/** The author's own `if` for a result without the call. */
import { follow, type Start } from "../../flow/flow.js";
import { ts } from "../../syntax/compiler.js";
import {
  contains,
  descendants,
  dottedName,
  exitOf,
  isFunction,
  isNegation,
  operatorOf,
  siblingsOf,
  unwrap,
} from "../../syntax/nodes.js";
import { referencesTo, type Declaration } from "../../syntax/scope.js";

export interface Handling {
  at: ts.Node;
  /** It throws, logs or answers with an error. */
  isLoud: boolean;
}

const LOUD = /\bthrow\b|\.(?:warn|error|fatal)\(|\bstatus\W+[45]\d\d/;
/** Any other function that is given the call may be asking about its input. */
const KEEPS_ABSENCE = /^(?:Boolean|Array\.isArray)$/;
const MAX_ALIASES = 3;

/** The expression, and the uses of the variables that are worked out from it. */
function derivedFrom(node: ts.Node, depth = 0): ts.Node[] {
  const holder = ts.findAncestor(node, (it) => {
    if (ts.isStatement(it) || isFunction(it)) return "quit";
    return ts.isVariableDeclaration(it) || ts.isBindingElement(it);
  }) as ts.VariableDeclaration | ts.BindingElement | undefined;
  if (!holder || depth >= MAX_ALIASES) return [node];
  const named = ts.isIdentifier(holder.name) ? [holder] : descendants(holder.name, ts.isBindingElement);
  return named.flatMap((it) => referencesTo(it as Declaration)).flatMap((use) => derivedFrom(use, depth + 1));
}

/** Whether `test` is true when the thing that `read` stands for is missing; undefined if it asks something else. */
function holdsWhenMissing(test: ts.Expression, read: ts.Node): boolean | undefined {
  const node = unwrap(test);
  if (isNegation(node)) {
    const inner = holdsWhenMissing(node.operand, read);
    return inner === undefined ? undefined : !inner;
  }
  if (ts.isCallExpression(node) && !contains(node.expression, read))
    return KEEPS_ABSENCE.test(dottedName(node.expression)) ? false : undefined;
  if (!ts.isBinaryExpression(node)) return false;
  const operator = operatorOf(node) ?? "";
  if (operator === "&&" || operator === "||") {
    return holdsWhenMissing(contains(node.left, read) ? node.left : node.right, read);
  }
  const comparison = `${operator} ${node.right.getText()}`;
  if (/^(?:===? (?:0|undefined|null)|< 1|!==? (?:1|["'].*))$/.test(comparison)) return true;
  return /^(?:!==? (?:0|undefined|null)|> 0|>= 1|===? 1)$/.test(comparison) ? false : undefined;
}

/** The code that runs when the call is missing. */
function branchOf(statement: ts.IfStatement, isThen: boolean): ts.Node[] | undefined {
  const branch = isThen ? statement.thenStatement : statement.elseStatement;
  if (branch) return [branch];
  return exitOf(statement.thenStatement) && siblingsOf(statement)?.filter(({ pos }) => pos >= statement.end);
}

function handlingBy(read: ts.Node): Handling[] {
  const statement = ts.findAncestor(read, (it) => (isFunction(it) ? "quit" : ts.isStatement(it)));
  if (!statement || !ts.isIfStatement(statement) || !contains(statement.expression, read)) return [];
  const holds = holdsWhenMissing(statement.expression, read);
  const branch = holds === undefined ? undefined : branchOf(statement, holds);
  return branch ? [{ at: statement, isLoud: branch.some((it) => LOUD.test(it.getText())) }] : [];
}

/** `reads` are those of the result's lists of calls. */
export function handlingOf(reads: readonly Start[]): Handling | undefined {
  const { holders } = follow(reads, { local: true });
  const all = holders.flatMap(({ node }) => derivedFrom(node)).flatMap(handlingBy);
  return all.find(({ isLoud }) => isLoud) ?? all[0];
}
