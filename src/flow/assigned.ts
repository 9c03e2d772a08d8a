/** What a later change gives one key of an object. */
import { remember } from "../model/remember.js";
import { ts } from "../syntax/compiler.js";
import { asMethodCall, callTaking, dottedName, isFunction, statementOf, unwrap } from "../syntax/nodes.js";
import { declarationOf } from "../syntax/scope.js";
import { scalarsOf } from "./compute.js";
import { negate, testsOfWrite, UNDECIDED } from "./conditions.js";
import { asksPresence, spreadLayer, through, topmost, underComputedKey } from "./layers.js";
import { conditionsOf } from "./mutations.js";
import { lostAt, under, undefinedAt, valueAt, type Change, type Mutation, type Site, type Value } from "./values.js";

/** For a change that bears on the key: an absent value where it may not have been made. */
export function changedBy(mutation: Mutation, key: string): Value[] {
  const { node, frame } = mutation;
  const guarded = whenPresent(mutation);
  if (guarded) return guarded;
  const when = conditionsOf(mutation);
  const written = when ? writtenBy(mutation, key) : [];
  if (!when || written.length === 0) return [];
  const skipped = when.every(({ settled }) => settled) ? [] : under(negate(when, frame), [undefinedAt(node, frame)]);
  return [...under(when, written), ...skipped];
}

const objectsByWrite = new WeakMap<ts.Node, Set<ts.Node>>();

export function noteWeighed({ node }: Mutation, object: Value): void {
  remember(objectsByWrite, node, () => new Set<ts.Node>()).add(object.node);
}

/** Whether a read of the object has taken the write into account, if only to rule it out. */
export function wasWeighed(write: ts.Node, object: ts.Node): boolean {
  return objectsByWrite.get(write)?.has(object) ?? false;
}

export function bearsOn({ kind, path }: Mutation, key: string): boolean {
  if (kind === "set" || kind === "delete") return (path[0] ?? key) === key;
  return kind === "merge" || kind === "lost";
}

/** `if (system) params.system = system` passes on the value, or its absence. */
function whenPresent({
  kind,
  node,
  path,
  values: [value],
  frame,
  use,
  keeper,
  via,
  maybe,
}: Mutation): Value[] | undefined {
  if (kind !== "set" || !value || path[0] === undefined || via.length > 0 || maybe) return undefined;
  const [only, ...others] = testsOfWrite(node, use, keeper) ?? [];
  if (!only?.test || !only.holds || others.length > 0 || !asksPresence(only.test, value)) return undefined;
  const statement = only.test.parent;
  const isAlone =
    ts.isIfStatement(statement) &&
    !statement.elseStatement &&
    (!ts.isBlock(statement.thenStatement) || statement.thenStatement.statements.length === 1);
  return through({ node, value, frame, guard: isAlone ? statement : statementOf(node) });
}

export function writtenBy(mutation: Change & Site, key: string): Value[] {
  const { kind, node, path, values, frame, name, gap } = mutation;
  const [value] = values;
  const mayBe = (it: Value): Value[] =>
    under([{ ...UNDECIDED, frame, settled: false }], [it, undefinedAt(node, frame)]);
  if (kind === "lost") return mayBe(valueAt(node, frame, { kind: "unknown", gap }));
  if (kind === "merge") return topmost(values.map((source) => spreadLayer(source, key, frame)));
  const removed = valueAt(node, frame, { kind: "undefined", absent: false, holes: [] });
  const written = (): Value[] => {
    if (kind === "delete") return [removed];
    return value ? through({ node, value, frame }) : [lostAt(node, frame, "syntax", "an indirect assignment")];
  };
  if (path[0] !== undefined) return written();
  if (!name) return mayBe(lostAt(node, frame, "computed-key"));
  const names = scalarsOf(name, frame);
  if (names && !names.includes(key)) return [];
  if (kind === "delete") return names?.length === 1 ? [removed] : mayBe(removed);
  const source = value && copiedFrom(name, value);
  return source ? spreadLayer(source, key, frame)() : underComputedKey(name, key, frame, written);
}

/** The `source` in `target[key] = source[key]`, or in `target[key] = value` for each entry of `source`. */
function copiedFrom(name: ts.Expression, value: ts.Expression): ts.Expression | undefined {
  const [key, given] = [unwrap(name), unwrap(value)];
  if (!ts.isIdentifier(key)) return undefined;
  if (ts.isElementAccessExpression(given)) {
    return dottedName(given.argumentExpression) === key.text ? given.expression : undefined;
  }
  const pair = declarationOf(key)?.parent;
  if (!pair || !ts.isArrayBindingPattern(pair) || !ts.isIdentifier(given)) return undefined;
  const [first, second] = pair.elements;
  if (first !== declarationOf(key) || second !== declarationOf(given)) return undefined;
  const entries = asMethodCall(listOf(pair.parent));
  return entries && dottedName(entries.call.expression) === "Object.entries" ? entries.call.arguments[0] : undefined;
}

/** The list that a loop variable or the parameter of a callback runs through. */
export function listOf(item: ts.Node): ts.Expression | undefined {
  const { parent } = item;
  if (isFunction(parent)) {
    const method = asMethodCall(callTaking(parent));
    return method?.name === "forEach" ? unwrap(method.receiver) : undefined;
  }
  return ts.isForOfStatement(parent.parent) ? unwrap(parent.parent.expression) : undefined;
}
