/** The tables in which a key is looked up. */
import { anywhereAt } from "../../flow/anywhere.js";
import { evaluate } from "../../flow/evaluate.js";
import { ts } from "../../syntax/compiler.js";
import {
  asMethodCall,
  callTaking,
  enclosingFunction,
  descendants,
  keyOf,
  operatorOf,
  unwrap,
  wrapped,
} from "../../syntax/nodes.js";

/** The table in `table[id]`, `id in table`, `table.get(id)` and the like. */
export function tableSearchedFor(node: ts.Node): ts.Node | undefined {
  const { parent } = node;
  if (ts.isElementAccessExpression(parent)) return parent.argumentExpression === node ? parent.expression : undefined;
  if (ts.isBinaryExpression(parent))
    return operatorOf(parent) === "in" && parent.left === node ? parent.right : undefined;
  const method = asMethodCall(callTaking(node));
  if (method?.name === "hasOwn" || method?.name === "call") return method.call.arguments[0];
  if (method?.name === "set") return method.call.arguments[0] === node ? method.receiver : undefined;
  return /^(get|has|includes|indexOf|hasOwnProperty|parse|safeParse)$/.test(method?.name ?? "")
    ? method?.receiver
    : undefined;
}

export function tablesAt(expression: ts.Node): ts.Node[] {
  return evaluate(expression, anywhereAt(expression)).map(({ node }) => node);
}

export function hasKey(table: ts.Node, key: string): boolean {
  return ts.isObjectLiteralExpression(table) && table.properties.some((property) => keyOf(property) === key);
}

/** The key in `PRICES[model] ?? PRICES["…"]`: it picks the row for ids that have none, and is itself never sent. */
export function isFallbackRow(key: ts.LiteralLikeNode): boolean {
  const read = key.parent;
  if (!ts.isElementAccessExpression(read)) return false;
  const isSearch = (it: ts.Node): boolean =>
    ts.isElementAccessExpression(it) &&
    !ts.isLiteralExpression(it.argumentExpression) &&
    it.expression.getText() === read.expression.getText();
  const { parent } = wrapped(read);
  if (ts.isBinaryExpression(parent) && /^(\?\?|\|\|)$/.test(operatorOf(parent) ?? "") && isSearch(unwrap(parent.left)))
    return true;
  const searches = descendants(enclosingFunction(read) ?? read, ts.isElementAccessExpression).filter(isSearch);
  return searches.length > 0 && tablesAt(read.expression).every((table) => hasKey(table, key.text));
}
