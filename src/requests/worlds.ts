/** A request's settings as they come out under each id that it can have after the run. */
import type { Model, ThinkingType } from "../claude/models.js";
import type { Key } from "../dialects/change.js";
import { thinkingType } from "../dialects/common/thinking-values.js";
import type { Field } from "../dialects/dialect.js";
import { mutationsOf } from "../flow/mutations.js";
import { isNullish, type Value } from "../flow/values.js";
import { ts } from "../syntax/compiler.js";
import { descendants, keyOf, propertyOf } from "../syntax/nodes.js";
import { isReference } from "../syntax/scope.js";

/** The fields that a model can reject, and that authors therefore put behind tests of the id. */
export const MODEL_BOUND: ReadonlySet<Field> = new Set(["choice", "thinking", "effort", "temperature", "topP", "topK"]);

/** The values of one field under one model's id. */
export interface World {
  model: Model;
  values: readonly Value[];
}

/** Two evaluations give the same written value. */
function isSame(one: Value, other: Value): boolean {
  if (isNullish(one) || isNullish(other)) return isNullish(one) && isNullish(other);
  return one.node === other.node && one.slots[0]?.node === other.slots[0]?.node;
}

function has(values: readonly Value[], value: Value): boolean {
  return values.some((it) => isSame(it, value));
}

/** Today's values, and those that a condition lets through only under a new id. */
export function withLater(today: readonly Value[], worlds: readonly World[]): Value[] {
  const all = [...today];
  for (const value of worlds.flatMap(({ values }) => values)) {
    // A row that the new id lacks today reads as unknown there; the Id proof answers for that row.
    const isOfMissingRow = value.kind === "unknown" && today.some((it) => it.slots[0]?.node === value.slots[0]?.node);
    if (!isOfMissingRow && !has(all, value)) all.push(value);
  }
  return all;
}

/** Today's values, less those behind a condition that comes out false once the id is known. */
export function stillSent(today: readonly Value[], worlds: readonly World[]): Value[] {
  const mayBeSent = (value: Value): boolean =>
    worlds.some(({ values }) => has(values, value) || values.some(({ kind }) => kind === "unknown"));
  return today.filter((value) => worlds.length === 0 || value.when.length === 0 || mayBeSent(value));
}

function rejects(model: Model, field: Field, value: Value): boolean {
  if (field === "choice") return !model.forcing;
  if (field === "effort") return !model.effort;
  if (field !== "thinking") return !model.sampling;
  const type = thinkingType(value);
  return type === undefined || !model.thinking.includes(type as ThinkingType);
}

/** Whether the author's own conditions keep the value from every model that rejects it. */
export function isKeptFromRejecters(field: Field, value: Value, worlds: readonly World[]): boolean {
  const rejecting = worlds.filter(({ model }) => rejects(model, field, value));
  const mayBeSent = ({ values }: World): boolean =>
    has(values, value) || values.some((it) => it.kind === "unknown" && it.slots[0]?.node === value.slots[0]?.node);
  return value.when.length > 0 && rejecting.length > 0 && !rejecting.some(mayBeSent);
}

/** Whether the key is missing from a plain object literal, or is a literal there, so that no id can bear on it. */
export function isWrittenOut({ of, path: [key = ""] }: Key): boolean {
  return of.every((holder) => {
    const { node, when, kind } = holder;
    if (kind !== "object" || when.length > 0 || !ts.isObjectLiteralExpression(node)) return false;
    if (node.properties.some((property) => keyOf(property) === undefined)) return false;
    const property = propertyOf(node, key);
    const reads = (it: ts.Node): it is ts.Node =>
      it.kind === ts.SyntaxKind.ThisKeyword || (ts.isIdentifier(it) && isReference(it));
    const isLiteral = !property || descendants(property, reads).length === 0;
    return isLiteral && mutationsOf(holder).length === 0;
  });
}
