import { defaultTarget, findModel } from "../../claude/models.js";
import { modelMeantBy, modelsNamedIn } from "../../claude/retell.js";
import type { Value } from "../../flow/values.js";
import { ts } from "../../syntax/compiler.js";
import { contains, descendants, keyOf, stringOf, unwrap } from "../../syntax/nodes.js";
import { membershipTests, positionsRead } from "./lists.js";
import { keysBeside, rowAround, textOfKey, type Row } from "./rows.js";

/** The entry that an id stands in, seen from the key by which it is found. */
export function entryOf(literal: ts.Node): Row | undefined {
  const row = rowAround(literal);
  const name = row && ts.isPropertyAssignment(row.node) ? row.node.name : undefined;
  return name && stringOf(name) === stringOf(literal) ? rowAround(name) : row;
}

/**
 * Whether the id is one entry of a list that is chosen from or searched, such as a model picker's. Each entry stands
 * for its own model, so moving them would leave several names for one and break the choices that users have stored.
 */
export function isMenuEntry({ node }: Value, alternatives: readonly Value[]): boolean {
  const model = modelMeantBy(stringOf(node) ?? "");
  const row = model && entryOf(node);
  if (!row) return false;
  if (modelMeantBy(keyOf(row.node) ?? "")) return true;
  const table = row.node.parent;
  // An entry that is taken by its position stands for a role. One at the top gives way to the new entry.
  const position = row.siblings.indexOf(row.node);
  const positions = positionsRead(table);
  if (positions.includes(position) && positions.some((it) => it > 0)) return false;
  const isLabel = ({ text }: ts.StringLiteralLike): boolean =>
    !modelMeantBy(text) && modelsNamedIn(text).includes(model);
  const isLabelled = descendants(row.node, ts.isStringLiteralLike).some(isLabel);
  if (ts.isArrayLiteralExpression(table) && (isLabelled || membershipTests(table).length > 0)) return true;
  const isChosen = alternatives.some((it) => it.kind === "literal" && it.node !== node && contains(table, it.node));
  const kin = keysBeside(row).flatMap((key) => findModel(textOfKey(key)) ?? []);
  const hasTwin = kin.some((other) => other !== model && defaultTarget(other, false) === defaultTarget(model, false));
  const isFoundByItself =
    unwrap(row.node as ts.Expression) !== node && !/\b(tier|role|task|alias|purpose)\b/.test(row.node.getText());
  return isChosen && (hasTwin || isFoundByItself);
}
