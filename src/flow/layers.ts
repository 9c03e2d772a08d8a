/** The properties and spreads that make an object, each lying over those before it. */
import { remember } from "../model/remember.js";
import { ts } from "../syntax/compiler.js";
import { dottedName, keyOf, operatorOf, unwrap, valueOfProperty } from "../syntax/nodes.js";
import { once, valuesOfPattern } from "./bindings.js";
import { BUDGETS, step, within } from "./budget.js";
import { returnValues } from "./calls.js";
import { keysNamedBy } from "./compute.js";
import { UNDECIDED } from "./conditions.js";
import { evaluate, textsOf } from "./evaluate.js";
import { membersOf } from "./objects.js";
import type { Frame } from "./frames.js";
import {
  isBeingRead,
  whileReading,
  isOpaque,
  lostAt,
  under,
  undefinedAt,
  unknownAt,
  missing,
  rerouted,
  type Slot,
  type Value,
} from "./values.js";

/** What one property, spread or assignment gives a key: nothing if it says nothing about it. */
type Layer = () => Value[];

function isAbsent(value: Value): value is Value & { kind: "undefined" } {
  return value.kind === "undefined" && value.absent;
}

/**
 * The last layer that has the key wins; where it may lack it, the layers before it show through. Those below `floor`
 * never have it.
 */
export function topmost(layers: readonly Layer[], floor = 0): Value[] {
  for (let index = layers.length - 1; index >= 0; index--) {
    const values = step(layers[index] as Layer);
    if (values.length === 0) continue;
    const [gap, ...otherGaps] = values.filter(isAbsent);
    if (!gap && index > floor) return values.map((value) => lyingOver(value, layers.slice(0, index)));
    if (!gap || index === 0) return values;
    const present = values.filter((value) => !isAbsent(value));
    const holes = otherGaps.length === 0 && gap.when.length === 0 ? gap.holes : [];
    const when = otherGaps.length === 0 ? gap.when : [{ ...UNDECIDED, frame: gap.frame, settled: false }];
    const below = step(() => topmost(layers.slice(0, index), floor)).map((value) =>
      isAbsent(value)
        ? rerouted(value, { slots: [...gap.slots, ...value.slots] }, missing(true, [...value.holes, ...holes]))
        : value,
    );
    return [...present, ...under(present.length > 0 ? when : [], below)];
  }
  return [];
}

function lyingOver(value: Value, layers: readonly Layer[]): Value {
  const [slot, ...inner] = value.slots;
  if (!slot) return value;
  const below = (): Value[] =>
    within(
      BUDGETS.value,
      () => topmost(layers),
      () => [lostAt(slot.node, slot.frame, "limit")],
    );
  const { node, frame, guard, overridesDefault } = slot;
  const hides = (): Value[] => [...(slot.hides?.() ?? []), ...below()];
  return rerouted(value, { slots: [{ node, value: slot.value, frame, guard, overridesDefault, hides }, ...inner] });
}

export function through(slot: Slot): Value[] {
  return evaluate(slot.value, slot.frame).map((value) => {
    const contents = value.kind === "undefined" ? missing(slot.guard !== undefined, value.holes) : value;
    return rerouted(value, { slots: [slot, ...value.slots] }, contents);
  });
}

/** A key that was deleted hides what its own object had, and nothing that stands before a spread of that object. */
function asSpread(value: Value): Value {
  const isDeleted = value.kind === "undefined" && value.slots.length === 0 && ts.isDeleteExpression(value.node);
  return isDeleted ? { ...value, absent: true } : value;
}

export function spreadLayer(expression: ts.Expression, key: string, frame: Frame): Layer {
  return () => {
    const optional = optionalProperty(expression);
    if (optional) {
      const { property, value } = optional;
      return keyOf(property) === key ? through({ node: property, value, frame, guard: expression.parent }) : [];
    }
    const objects = evaluate(expression, frame).filter((it) => !isBeingRead(it));
    const values = membersOf(objects, key).map(asSpread);
    // An object that cannot be seen may lack the key, and then what stands before the spread is sent.
    const mayLack = values.some((value) => isOpaque(value) && value.slots.length === 0);
    return mayLack
      ? [...values, ...under([{ ...UNDECIDED, frame, settled: false }], [undefinedAt(expression, frame)])]
      : values;
  };
}

/** Whether `test` only asks if `value` is there, as `system` or `tools?.length` do. */
export function asksPresence(test: ts.Expression, value: ts.Expression): boolean {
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

/** One member of an object as it is made, before any change. */
export function writtenMember(object: Value, key: string, read: ts.Node): Value[] {
  if (isBeingRead(object)) return [unknownAt(read, object.frame)];
  return topmost(layersOf(object, key), ts.isObjectLiteralExpression(object.node) ? 1 : 0);
}

const PROTOTYPE = "__proto__";
const propertiesByObject = new WeakMap<ts.Node, Map<string | undefined, ts.ObjectLiteralElementLike[]>>();

/** The properties with that key, the spreads and those with a computed key, in order. */
function bearingOn(object: ts.ObjectLiteralExpression, key: string): ts.ObjectLiteralElementLike[] {
  const byKey = remember(propertiesByObject, object, () => {
    const groups = new Map<string | undefined, ts.ObjectLiteralElementLike[]>();
    for (const property of object.properties) {
      const name = keyOf(property);
      remember(groups, name === PROTOTYPE ? undefined : name, () => []).push(property);
    }
    return groups;
  });
  const [named = [], others] = [byKey.get(key), byKey.get(undefined)];
  return others ? [...named, ...others].sort((a, b) => a.pos - b.pos) : named;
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
  const layers: Layer[] = [
    () => [
      undefinedAt(
        object,
        frame,
        bearingOn(object, key).some((it) => keyOf(it) === key) ? [] : [{ object, key, frame }],
      ),
    ],
  ];
  for (const property of bearingOn(object, key)) {
    if (keyOf(property) === PROTOTYPE) {
      // What the object has itself lies over what it inherits.
      layers.splice(1, 0, spreadLayer(valueOfProperty(property) ?? object, key, frame));
    } else if (ts.isSpreadAssignment(property)) {
      layers.push(() => whileReading({ node, frame }, spreadLayer(property.expression, key, frame)));
    } else if (property.name && ts.isComputedPropertyName(property.name)) {
      const { expression } = property.name;
      if (keysNamedBy(expression, frame)?.includes(key) === false) continue;
      layers.push(() => underComputedKey(expression, key, frame, () => valuesOfProperty(property, frame)));
    } else if (keyOf(property) === key) {
      layers.push(() => valuesOfProperty(property, frame));
    }
  }
  return layers;
}

/** What a write under the key `name` gives `key`. */
export function underComputedKey(name: ts.Expression, key: string, frame: Frame, written: Layer): Value[] {
  const names = keysNamedBy(name, frame);
  if (names ? !names.includes(key) : !maySpell(name, key, frame)) return [];
  if (names?.every((it) => it === key)) return written();
  // A write that serves several keys must not pass for a slot of one.
  const values = [lostAt(name, frame, "computed-key")];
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
  if (value) return once(property, frame, () => through({ node: property, value, frame }));
  return ts.isGetAccessor(property) ? returnValues(property, frame) : evaluate(property, frame);
}
