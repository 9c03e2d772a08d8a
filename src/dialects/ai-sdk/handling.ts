/** The author's own `if` for a result without the call. */
import { follow, readsOf } from "../../flow/flow.js";
import type { Frame } from "../../flow/values.js";
import { ts } from "../../syntax/compiler.js";
import { contains, descendants, isFunction, isNegation, operatorOf, unwrap } from "../../syntax/nodes.js";
import { referencesTo, type Declaration } from "../../syntax/scope.js";

export interface Handling {
  at: ts.Node;
  /** It throws, logs or answers with an error. */
  isLoud: boolean;
}

const CALL_LISTS = ["toolCalls", "staticToolCalls", "toolResults", "staticToolResults", "steps"];
const LOUD = /\bthrow\b|\.(?:warn|error|fatal)\(|\bstatus\W+[45]\d\d/;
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
  if (!ts.isBinaryExpression(node)) return false;
  const operator = operatorOf(node) ?? "";
  if (operator === "&&" || operator === "||") {
    return holdsWhenMissing(contains(node.left, read) ? node.left : node.right, read);
  }
  const comparison = `${operator} ${node.right.getText()}`;
  if (/^(?:===? (?:0|undefined|null)|< 1|!==? (?:1|["'].*))$/.test(comparison)) return true;
  return /^(?:!==? (?:0|undefined|null)|> 0|>= 1|===? 1)$/.test(comparison) ? false : undefined;
}

function handlingBy(read: ts.Node): Handling[] {
  const statement = ts.findAncestor(read, (it) => (isFunction(it) ? "quit" : ts.isStatement(it)));
  if (!statement || !ts.isIfStatement(statement) || !contains(statement.expression, read)) return [];
  const holds = holdsWhenMissing(statement.expression, read);
  if (holds === undefined) return [];
  const branch = holds ? statement.thenStatement : statement.elseStatement;
  return branch ? [{ at: statement, isLoud: LOUD.test(branch.getText()) }] : [];
}

export function handlingOf(call: ts.CallExpression, frame: Frame): Handling | undefined {
  const { holders } = follow([{ node: call, frame }]);
  // A guard that is chained on reads the result through its own parameter.
  const reads = CALL_LISTS.flatMap((key) => readsOf(holders, key)).flatMap(({ node }) => derivedFrom(node));
  const all = reads.flatMap(handlingBy);
  return all.find(({ isLoud }) => isLoud) ?? all[0];
}
