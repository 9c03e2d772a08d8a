/** Where a test reads a cell of its table of cases: in `test.each`, a loop or `forEach`. */
import { ts } from "../../../syntax/compiler.js";
import {
  accessOn,
  asMethodCall,
  callOf,
  callTaking,
  isFunction,
  keyOf,
  methodCalledOn,
  wrapped,
} from "../../../syntax/nodes.js";
import { isNamed, referencesTo } from "../../../syntax/scope.js";

export interface Cell {
  row: ts.Node;
  reads: ts.Node[];
}

type Binding = ts.VariableDeclaration | ts.ParameterDeclaration | ts.BindingElement;

/** `keys` lead from `node` to the cell. */
export function cellAt(node: ts.Node, keys: readonly string[] = []): Cell | undefined {
  const row = wrapped(node);
  const { parent } = row;
  if (ts.isPropertyAssignment(parent) && parent.initializer === row)
    return cellAt(parent.parent, [keyOf(parent) ?? "", ...keys]);
  if (!ts.isArrayLiteralExpression(parent)) return undefined;
  const reads = usesOfTable(parent).flatMap((table) => readsOfRow(table, row, keys));
  if (reads.length > 0) return { row, reads };
  return cellAt(parent, [String(parent.elements.indexOf(row as ts.Expression)), ...keys]);
}

function usesOfTable(table: ts.Node): ts.Node[] {
  const { parent } = wrapped(table);
  return (ts.isVariableDeclaration(parent) && isNamed(parent) ? referencesTo(parent) : [table]).map(wrapped);
}

function parametersOf(call: ts.CallExpression | ts.NewExpression | undefined): readonly Binding[] {
  const fn = call?.arguments?.find(isFunction) as ts.SignatureDeclaration | undefined;
  return fn?.parameters ?? [];
}

function readsOfRow(table: ts.Node, row: ts.Node, keys: readonly string[]): ts.Node[] {
  const { parent } = table;
  if (ts.isForOfStatement(parent) && ts.isVariableDeclarationList(parent.initializer))
    return readsOf(parent.initializer.declarations[0], keys);
  const method = methodCalledOn(table);
  if (method?.name === "forEach") return readsOf(parametersOf(method.call)[0], keys);
  const runner = asMethodCall(callTaking(table));
  if (runner?.name !== "each" && runner?.name !== "for") return [];
  const parameters = parametersOf(callOf(runner.call));
  const isSpread = runner.name === "each" && ts.isArrayLiteralExpression(row);
  return isSpread ? readsOf(parameters[Number(keys[0])], keys.slice(1)) : readsOf(parameters[0], keys);
}

function readsOf(binding: Binding | undefined, keys: readonly string[]): ts.Node[] {
  if (!binding) return [];
  const { name } = binding;
  const [key, ...inner] = keys;
  if (ts.isObjectBindingPattern(name)) {
    const element = name.elements.find((it) => keyOf(it) === key);
    return readsOf(element, inner);
  }
  if (ts.isArrayBindingPattern(name)) {
    const element = name.elements[Number(key)];
    return element && ts.isBindingElement(element) ? readsOf(element, inner) : [];
  }
  return isNamed(binding) ? referencesTo(binding).flatMap((use) => memberAt(use, keys) ?? []) : [];
}

/** A part that is used whole takes the cell along. Undefined where another member is read. */
function memberAt(node: ts.Node, [key, ...inner]: readonly string[]): ts.Node | undefined {
  const access = key === undefined ? undefined : accessOn(node);
  if (!access) return node;
  return keyOf(access) === key ? memberAt(access, inner) : undefined;
}
