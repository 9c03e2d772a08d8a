/** One member of an object, through spreads and later assignments. */
import { ts } from "../syntax/compiler.js";
import { elementsOf } from "./arrays.js";
import { valuesOfPattern, valuesOfTarget } from "./bindings.js";
import { BUDGETS, isAsking, spend, step, within } from "./budget.js";
import { returnValues } from "./calls.js";
import { negate, settle, testsOfWrite, UNDECIDED } from "./conditions.js";
import { defaultInSchema } from "./settings.js";
import { scalarsOf } from "./compute.js";
import { evaluate, textsOf } from "./evaluate.js";
import { memberOfTarget } from "../syntax/modules.js";
import { dottedName, keyOf, operatorOf, propertyOf, statementOf, unwrap, valueOfProperty } from "../syntax/nodes.js";
import {
  isNullish,
  isOpaque,
  lostAt,
  unknownPart,
  under,
  undefinedAt,
  unknownAt,
  valueAt,
  type Frame,
  type Mutation,
  type Slot,
  type Value,
} from "./values.js";
import { fieldValues } from "./classes.js";

/** What one property, spread or assignment gives a key: nothing if it says nothing about it. */
type Layer = () => Value[];

const reading = new Set<ts.Node>();

export function membersOf(objects: readonly Value[], ...keys: readonly string[]): Value[] {
  return keys.reduce((values, key) => values.flatMap((object) => memberOf(object, key)), [...objects]);
}

/** The values of `object[key]`. `read` is where unknown ones are said to come from. */
export function memberOf(object: Value, key: string, read: ts.Node = object.node): Value[] {
  if (!isAsking())
    return within(
      BUDGETS.value,
      () => memberOf(object, key, read),
      () => [lostAt(read, object.frame, "limit")],
    );
  spend(1 + object.mutations.length);
  const changes = object.mutations.map((mutation) => () => changedBy(mutation, key));
  const inner = object.mutations
    .filter(({ path, kind }) => (path[0] ?? key) === key && path.length > (kind === "set" || kind === "delete" ? 1 : 0))
    .map((mutation) => ({ ...mutation, path: mutation.path.slice(1) }));
  const fallback = object.kind === "external" ? defaultInSchema(object.node, key) : undefined;
  const values = [
    ...topmost([() => ownMember(object, key, read), ...changes]),
    ...(fallback ? evaluate(fallback, object.frame) : []),
  ];
  return under(
    object.when,
    inner.length === 0 ? values : values.map((it) => ({ ...it, mutations: [...it.mutations, ...inner] })),
  );
}

function isAbsent(value: Value): value is Value & { kind: "undefined" } {
  return value.kind === "undefined" && value.absent;
}

/** The last layer that has the key wins; where it may lack it, the layers before it show through. */
function topmost(layers: readonly Layer[]): Value[] {
  for (let index = layers.length - 1; index >= 0; index--) {
    const values = step(layers[index] as Layer);
    if (values.length === 0) continue;
    const [gap, ...otherGaps] = values.filter(isAbsent);
    if (!gap || index === 0) return values;
    const present = values.filter((value) => !isAbsent(value));
    const holes = otherGaps.length === 0 && gap.when.length === 0 ? gap.holes : [];
    const when = otherGaps.length === 0 ? gap.when : [{ ...UNDECIDED, frame: gap.frame, settled: false }];
    const below = step(() => topmost(layers.slice(0, index))).map((value) =>
      isAbsent(value) ? { ...value, holes: [...value.holes, ...holes], slots: [...gap.slots, ...value.slots] } : value,
    );
    return [...present, ...under(present.length > 0 ? when : [], below)];
  }
  return [];
}

function through(slot: Slot): Value[] {
  return evaluate(slot.value, slot.frame).map((value) => ({
    ...value,
    ...(value.kind === "undefined" && { absent: slot.guard !== undefined }),
    slots: [slot, ...value.slots],
  }));
}

function ownMember(object: Value, key: string, read: ts.Node): Value[] {
  const { node, frame } = object;
  switch (object.kind) {
    case "object":
      return reading.has(node) ? [unknownAt(read, frame)] : topmost(layersOf(object, key));
    case "array": {
      const elements = /^\d+$/.test(key) ? elementsOf(object) : [];
      const exact = elements.every(({ certain }) => certain) ? elements[Number(key)]?.values : undefined;
      return (
        exact ?? (elements.length > 0 ? elements.flatMap(({ values }) => values) : [unknownPart(object, key, read)])
      );
    }
    case "class":
    case "instance":
      return fieldValues(object, key, read);
    case "module":
      return valuesOfTarget(memberOfTarget(object, key, "value"), read, frame);
    case "external":
      return [
        valueAt(read, frame, {
          kind: "external",
          module: object.module,
          version: object.version,
          path: [...object.path, key],
        }),
      ];
    case "unknown":
      return object.type?.lacks(key) ? [undefinedAt(read, frame)] : memberOfUnknown(object, key, read);
    default:
      return [
        isNullish(object) || (object.kind === "literal" && key !== "length")
          ? undefinedAt(read, frame)
          : unknownPart(object, key, read),
      ];
  }
}

/** An unknown value of a declared class still has that class's methods. */
function memberOfUnknown(object: Value & { kind: "unknown" }, key: string, read: ts.Node): Value[] {
  const paired = object.pair?.[Number(key)];
  if (paired) return paired;
  const owner = object.type?.ownClass;
  return owner
    ? fieldValues(valueAt(owner, object.frame, { kind: "instance" }), key, read)
    : [unknownPart(object, key, read)];
}

function spreadLayer(expression: ts.Expression, key: string, frame: Frame): Layer {
  return () => {
    const optional = optionalProperty(expression);
    if (optional) {
      const { property, value } = optional;
      return keyOf(property) === key ? through({ node: property, value, frame, guard: expression.parent }) : [];
    }
    const objects = evaluate(expression, frame).filter(({ node }) => !reading.has(node));
    const values = membersOf(objects, key);
    // An object that cannot be seen may lack the key, and then what stands before the spread is sent.
    const mayLack = values.some((value) => isOpaque(value) && value.slots.length === 0);
    return mayLack
      ? [...values, ...under([{ ...UNDECIDED, frame, settled: false }], [undefinedAt(expression, frame)])]
      : values;
  };
}

/** Whether `test` only asks if `value` is there, as `system` or `tools?.length` do. */
function asksPresence(test: ts.Expression, value: ts.Expression): boolean {
  const name = dottedName(value);
  const rest = test.getText().replaceAll("?.", ".").replaceAll(name, "");
  return (
    !name.startsWith("?") &&
    /^(?:\s|[()&]|\.length(?: > 0)?|!==? (?:undefined|null)|typeof +=== ["']\w+["'])*$/.test(rest)
  );
}

/** The property in `...(value ? { key: value } : {})` or `...(value && { key: value })`. */
function optionalProperty(expression: ts.Expression): { property: ts.Node; value: ts.Expression } | undefined {
  const node = unwrap(expression);
  const isEmpty = (arm: ts.Expression): boolean => /^(\{\s*\}|undefined|null)$/.test(arm.getText());
  const [test, arm] =
    ts.isConditionalExpression(node) && isEmpty(node.whenFalse)
      ? [node.condition, unwrap(node.whenTrue)]
      : ts.isBinaryExpression(node) && operatorOf(node) === "&&"
        ? [node.left, unwrap(node.right)]
        : [];
  const property =
    arm && ts.isObjectLiteralExpression(arm) && arm.properties.length === 1 ? arm.properties[0] : undefined;
  const value = valueOfProperty(property);
  return test && property && value && asksPresence(test, value) ? { property, value } : undefined;
}

function layersOf({ node, frame }: Value, key: string): Layer[] {
  if (ts.isEnumDeclaration(node)) {
    const value = node.members.find((member) => keyOf(member) === key)?.initializer;
    return [() => (value ? evaluate(value, frame) : [unknownAt(node, frame)])];
  }
  if (ts.isBindingElement(node)) {
    const taken = node.parent.elements.some((element) => element !== node && keyOf(element) === key);
    return [() => (taken ? [undefinedAt(node, frame)] : membersOf(valuesOfPattern(node.parent, frame), key))];
  }
  if (ts.isCallExpression(node)) return node.arguments.map((argument) => spreadLayer(argument, key, frame));
  const object = node as ts.ObjectLiteralExpression;
  const layers: Layer[] = [() => [undefinedAt(object, frame, propertyOf(object, key) ? [] : [{ object, key, frame }])]];
  for (const property of object.properties) {
    if (ts.isSpreadAssignment(property)) {
      layers.push(() => whileReading(object, spreadLayer(property.expression, key, frame)));
    } else if (property.name && ts.isComputedPropertyName(property.name)) {
      const { expression } = property.name;
      layers.push(() => underComputedKey(expression, key, frame, () => valuesOfProperty(property, frame)));
    } else if (keyOf(property) === key) {
      layers.push(() => valuesOfProperty(property, frame));
    }
  }
  return layers;
}

/** An object that spreads itself, as one reassigned in a loop does, must not be read for ever. */
function whileReading(object: ts.Node, layer: Layer): Value[] {
  reading.add(object);
  try {
    return layer();
  } finally {
    reading.delete(object);
  }
}

/** What a write under the key `name` gives `key`. */
function underComputedKey(name: ts.Expression, key: string, frame: Frame, written: Layer): Value[] {
  const names = scalarsOf(name, frame)?.map(String);
  if (names ? !names.includes(key) : !maySpell(name, key, frame)) return [];
  if (names?.every((it) => it === key)) return written();
  const values = names ? written() : [lostAt(name, frame, "computed-key")];
  return under([{ ...UNDECIDED, frame, settled: false }], [...values, undefinedAt(name, frame)]);
}

/** Whether a key that is not wholly known can be `key`, going by its start and its end. */
function maySpell(name: ts.Expression, key: string, frame: Frame): boolean {
  if (/^Symbol\b/.test(name.getText())) return false;
  return evaluate(name, frame)
    .flatMap((value) => textsOf(value))
    .map((text) => text.split("\0"))
    .some((parts) => key.startsWith(parts[0] ?? "") && key.endsWith(parts.at(-1) ?? ""));
}

export function valuesOfProperty(property: ts.Node, frame: Frame): Value[] {
  const value = valueOfProperty(property);
  if (value) return through({ node: property, value, frame });
  return ts.isGetAccessor(property) ? returnValues(property, frame) : evaluate(property, frame);
}

function changedBy({ kind, node, path, values, frame, use }: Mutation, key: string): Value[] {
  const applies = kind === "merge" ? path.length === 0 : (kind === "set" || kind === "delete") && path.length === 1;
  const tests = applies && (path[0] ?? key) === key ? testsOfWrite(node, use) : undefined;
  const [value] = values;
  if (!tests) return [];
  if (kind !== "merge" && path[0] === undefined) return [lostAt(node, frame, "computed-key"), undefinedAt(node, frame)];
  const [only] = tests;
  if (kind === "set" && value && tests.length === 1 && only?.test && only.holds && asksPresence(only.test, value)) {
    const statement = only.test.parent as ts.IfStatement;
    const isAlone =
      !statement.elseStatement &&
      [statement.thenStatement, ...((statement.thenStatement as ts.Block).statements ?? [])].length <= 2;
    return through({ node, value, frame, guard: isAlone ? statement : statementOf(node) });
  }
  const when = settle(tests, frame);
  if (!when) return [];
  const written =
    kind === "merge"
      ? topmost(values.map((source) => spreadLayer(source, key, frame)))
      : value
        ? through({ node, value, frame })
        : [valueAt(node, frame, { kind: "undefined", absent: false, holes: [] })];
  const skipped = when.every(({ settled }) => settled) ? [] : under(negate(when, frame), [undefinedAt(node, frame)]);
  return [...under(when, written), ...skipped];
}
