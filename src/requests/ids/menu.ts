import { defaultTarget, findModel } from "../../claude/models.js";
import { modelMeantBy, modelsNamedIn } from "../../claude/retell.js";
import type { Value } from "../../flow/values.js";
import { ts } from "../../syntax/compiler.js";
import { contains, descendants, keyOf, stringOf, unwrap } from "../../syntax/nodes.js";
import { keysBeside, rowAround, textOfKey, type Row } from "./rows.js";

/** The entry that an id stands in, seen from the key by which it is found. */
export function entryOf(literal: ts.Node): Row | undefined {
  const row = rowAround(literal);
  const name = row && ts.isPropertyAssignment(row.node) ? row.node.name : undefined;
  return name && stringOf(name) === stringOf(literal) ? rowAround(name) : row;
}

/**
 * Whether the id is one entry of a list that is chosen from at run time, such as a model picker's. Each entry stands
 * for its own model, so moving them would leave several names for one and break the choices that users have stored.
 */
export function isMenuEntry({ node }: Value, alternatives: readonly Value[]): boolean {
  const model = modelMeantBy(stringOf(node) ?? "");
  const row = model && entryOf(node);
  if (!row) return false;
  if (modelMeantBy(keyOf(row.node) ?? "")) return true;
  const isChosen = alternatives.some(
    (other) => other.kind === "literal" && other.node !== node && contains(row.node.parent, other.node),
  );
  if (!isChosen) return false;
  const isDescribed = unwrap(row.node as ts.Expression) !== node;
  const kin = keysBeside(row).flatMap((key) => findModel(textOfKey(key)) ?? []);
  const hasTwin = kin.some((other) => other !== model && defaultTarget(other, false) === defaultTarget(model, false));
  return (
    hasTwin ||
    (isDescribed && descendants(row.node, ts.isStringLiteralLike).some(({ text }) => modelsNamedIn(text).length > 0))
  );
}
