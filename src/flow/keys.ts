/** All the members of an object at once. */
import { ts } from "../syntax/compiler.js";
import { keyOf } from "../syntax/nodes.js";
import { valuesOfPattern } from "./bindings.js";
import { allowFor } from "./budget.js";
import { keysNamedBy } from "./compute.js";
import { evaluate } from "./evaluate.js";
import { conditionsOf, mutationsOf } from "./mutations.js";
import { memberOf } from "./objects.js";
import { LONG_TABLE } from "./rows.js";
import type { Frame } from "./frames.js";
import { isNullish, type Mutation, type Value } from "./values.js";

/** Every key of an object with its values, in order; undefined if some keys cannot be seen. */
export function allMembers(object: Value): Map<string, Value[]> | undefined {
  const keys = keysOf(object);
  if (!keys) return undefined;
  if (keys.length > LONG_TABLE) allowFor(object.node, keys.length);
  const entries = [...new Set(keys)].map((key): [string, Value[]] => [key, memberOf(object, key)]);
  return new Map(entries.filter(([, values]) => !values.every(({ kind }) => kind === "undefined")));
}

function keysOfProperty(property: ts.ObjectLiteralElementLike, frame: Frame): (string | undefined)[] {
  const { name } = property;
  if (!name || !ts.isComputedPropertyName(name)) return [keyOf(property)];
  return keysNamedBy(name.expression, frame) ?? [undefined];
}

function keysOf(object: Value, nesting = 0): string[] | undefined {
  const { node, frame, kind } = object;
  if (isNullish(object)) return [];
  if (kind !== "object" || nesting > 8) return undefined;
  const ofAll = (objects: Value[]): (string | undefined)[] =>
    objects.flatMap((it) => keysOf(it, nesting + 1) ?? [undefined]);
  const ofExpression = (expression: ts.Expression): (string | undefined)[] => ofAll(evaluate(expression, frame));
  const own = ts.isEnumDeclaration(node)
    ? node.members.map(keyOf)
    : ts.isBindingElement(node)
      ? ofAll(valuesOfPattern(node.parent, frame))
      : ts.isCallExpression(node)
        ? node.arguments.flatMap(ofExpression)
        : (node as ts.ObjectLiteralExpression).properties.flatMap((property) =>
            ts.isSpreadAssignment(property) ? ofExpression(property.expression) : keysOfProperty(property, frame),
          );
  const addedBy = ({ kind: change, path, values, name, frame: at }: Mutation): (string | undefined)[] => {
    if (change === "merge" && path.length === 0) return ofAll(values.flatMap((source) => evaluate(source, at)));
    if (change === "lost") return [undefined];
    if (change !== "set" || path.length !== 1) return [];
    return (name && keysNamedBy(name, at)) ?? [...path];
  };
  const added = mutationsOf(object).flatMap((it) => (conditionsOf(it) ? addedBy(it) : []));
  const keys = [...own, ...added];
  return keys.every((key) => key !== undefined) ? keys : undefined;
}
