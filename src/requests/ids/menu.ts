import { defaultTarget, findModel } from "../../claude/models.js";
import { modelMeantBy, modelsNamedIn } from "../../claude/retell.js";
import { anywhereAt } from "../../flow/anywhere.js";
import { follow } from "../../flow/flow.js";
import type { Value } from "../../flow/values.js";
import { remember } from "../../model/remember.js";
import { ts } from "../../syntax/compiler.js";
import {
  asMethodCall,
  callTaking,
  comparedWith,
  contains,
  descendants,
  enclosingFunction,
  keyOf,
  stringOf,
  unwrap,
} from "../../syntax/nodes.js";
import { isRunThrough, membershipTests, movesInPlace, positionsRead } from "./lists.js";
import { keysBeside, rowAround, textOfKey, type Row } from "./rows.js";

/** What an id stands for: its model, or a role that the current model fills. */
type Standing = "model" | "role" | { ifChosenFrom: ts.Node };

const ROLE_FIELD = /\b(tier|role|task|alias|purpose)\b/;
const standings = new WeakMap<ts.Node, Standing>();

/** The entry that an id stands in, seen from the key by which it is found. */
export function entryOf(literal: ts.Node): Row | undefined {
  const row = rowAround(literal);
  const name = row && ts.isPropertyAssignment(row.node) ? row.node.name : undefined;
  return name && stringOf(name) === stringOf(literal) ? rowAround(name) : row;
}

/** Whether the record is found by comparing this id, as in `MODELS.find(({ id }) => id === chosen)`. */
function isFoundById(literal: ts.Node): boolean {
  const { holders } = follow([{ node: literal, frame: anywhereAt(literal) }]);
  const isSearch = (node: ts.Node): boolean => {
    const callback = comparedWith(node) && enclosingFunction(node);
    return /^(find|findIndex|some)$/.test(asMethodCall(callback && callTaking(callback))?.name ?? "");
  };
  return holders.some(({ node }) => isSearch(node));
}

function standingOf(node: ts.Node): Standing {
  const model = modelMeantBy(stringOf(node) ?? "");
  const row = model && entryOf(node);
  if (!row) return "role";
  const key = keyOf(row.node) ?? "";
  if (modelMeantBy(key) || (key.includes("claude-") && modelsNamedIn(key).includes(model))) return "model";
  const table = row.node.parent;
  // An entry that is taken by its position stands for a role. One at the top gives way to the new entry.
  const positions = positionsRead(table);
  if (positions.includes(row.siblings.indexOf(row.node)) && positions.some((it) => it > 0)) return "role";
  const kin = keysBeside(row).flatMap((key) => findModel(textOfKey(key)) ?? []);
  const hasTwin = kin.some((other) => other !== model && defaultTarget(other, false) === defaultTarget(model, false));
  // One more entry would be one more call, and the old model would go on being called.
  if (movesInPlace(table)) return "role";
  // A chain of fallbacks would try one model twice.
  if (isRunThrough(table)) return "model";
  const isLabel = ({ text }: ts.StringLiteralLike): boolean =>
    !modelMeantBy(text) && modelsNamedIn(text).includes(model);
  const isLabelled = descendants(row.node, ts.isStringLiteralLike).some(isLabel);
  const isList = ts.isArrayLiteralExpression(table);
  if (isList && (isLabelled || membershipTests(table).length > 0 || isFoundById(node))) return "model";
  const isRecord = unwrap(row.node as ts.Expression) !== node && !ROLE_FIELD.test(row.node.getText());
  return hasTwin || isRecord ? { ifChosenFrom: table } : "role";
}

/**
 * Whether the id is one entry of a list that is chosen from or searched, such as a model picker's. Each entry stands
 * for its own model, so moving them would leave several names for one and break the choices that users have stored.
 */
export function isMenuEntry({ node }: Value, alternatives: readonly Value[]): boolean {
  const standing = remember(standings, node, () => standingOf(node));
  if (typeof standing === "string") return standing === "model";
  return alternatives.some(
    (it) => it.kind === "literal" && it.node !== node && contains(standing.ifChosenFrom, it.node),
  );
}
