/**
 * Keeps the cells of one row of a table together. Without this, each of its models would be paired with each of
 * its other settings.
 */
import { ts } from "../syntax/compiler.js";
import { dottedName, enclosingFunction, isAccess, unwrap } from "../syntax/nodes.js";
import { declarationOf } from "../syntax/scope.js";
import { frameOf, type Frame, type Pin, type Row } from "./frames.js";
import { rerouted, type Value } from "./values.js";
import { writesTo } from "./variables.js";

/** A shorter list is cheap to take whole. */
export const LONG_TABLE = 8;

export type Selector = Omit<Row, "option">;

/** What picks a row: a variable that never changes, or a member of one, in one run of its function. */
export function selectorOf(expression: ts.Expression, frame: Frame): Selector | undefined {
  let root = unwrap(expression);
  while (isAccess(root)) root = unwrap(root.expression);
  const variable = ts.isIdentifier(root) ? declarationOf(root) : undefined;
  const name = dottedName(expression);
  if (!variable || name.includes("?") || writesTo(variable).length > 0) return undefined;
  const fn = enclosingFunction(variable);
  let calls = "";
  for (let entry = fn && frameOf(fn, frame)?.entry; entry; entry = entry.caller.entry) calls += ` ${entry.call.end}`;
  return { variable, name: name + calls };
}

function isPickedBy(row: Selector, { variable, name }: Selector): boolean {
  return row.variable === variable && row.name === name;
}

export function inRow(selector: Selector, option: Row["option"], values: readonly Value[]): Value[] {
  return values.map((value) => rerouted(value, { rows: [...value.rows, { ...selector, option }] }));
}

/** The options that the frame's pin leaves the selector; undefined if it leaves all. */
export function pinnedOptions(selector: Selector, frame: Frame): Row["option"][] | undefined {
  const rows = frame.root.pin?.rows?.filter((row) => isPickedBy(row, selector)) ?? [];
  return rows.length > 0 ? rows.map(({ option }) => option) : undefined;
}

/** The rows that lead to `chosen`, for each selector that every route to it passes. */
export function rowsLeadingTo(chosen: Value, among: readonly Value[]): Pin["rows"] {
  const routes = among.filter(({ node }) => node === chosen.node).map(({ rows }) => rows);
  return routes.flat().filter((row) => routes.every((route) => route.some((other) => isPickedBy(other, row))));
}
