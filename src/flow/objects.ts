/** One member of an object, through spreads and later assignments. */
import { gather } from "../model/gather.js";
import { remember } from "../model/remember.js";
import type { ts } from "../syntax/compiler.js";
import { memberOfNamespace, memberOfTarget } from "../syntax/modules.js";
import type { AccessNode } from "../syntax/nodes.js";
import { sourceOf } from "../syntax/source.js";
import { anywhereFrom } from "./anywhere.js";
import { elementAt, elementsOf } from "./arrays.js";
import { bearsOn, changedBy, noteWeighed } from "./assigned.js";
import { once, valuesOfBinding, valuesOfTarget } from "./bindings.js";
import { BUDGETS, isAsking, isAskingForCallee, spend, within } from "./budget.js";
import { fieldValues } from "./classes.js";
import { filesAssigning, placesAssigning } from "./elsewhere.js";
import { evaluate } from "./evaluate.js";
import { topmost, writtenMember } from "./layers.js";
import { asPartsOf, mutationsOf } from "./mutations.js";
import { defaultInSchema } from "./settings.js";
import { isNullish, lostAt, rerouted, under, undefinedAt, unknownPart, valueAt, type Value } from "./values.js";
import { assignedAt } from "./variables.js";

export function membersOf(objects: readonly Value[], ...keys: readonly string[]): Value[] {
  return keys.reduce((values, key) => gather(values, (object) => memberOf(object, key)), [...objects]);
}

/** The values of `object[key]`. `read` is where unknown ones are said to come from. */
export function memberOf(object: Value, key: string, read: ts.Node = object.node): Value[] {
  if (!isAsking()) return askedMember(object, key, read);
  spend(1);
  const changed = (insists: boolean): Value[] => {
    const changes = mutationsOf(object, insists).filter((it) => bearsOn(it, key));
    spend(changes.length);
    for (const change of changes) noteWeighed(change, object);
    return topmost([() => ownMember(object, key, read), ...changes.map((it) => () => changedBy(it, key))]);
  };
  const first = changed(false);
  // A helper may put a function there, or replace one.
  const isWanting =
    isAskingForCallee() && object.kind === "object" && (first.every(isNullish) || isReplaced(first, key));
  const fallback = object.kind === "external" ? defaultInSchema(object.node, key) : undefined;
  const values = [...(isWanting ? changed(true) : first), ...(fallback ? evaluate(fallback, object.frame) : [])];
  const members = under(object.when, asPartsOf(object, key, values));
  return object.rows.length === 0 ? members : members.map((it) => rerouted(it, { rows: [...object.rows, ...it.rows] }));
}

function isReplaced(members: readonly Value[], key: string): boolean {
  const fn = members.find(({ kind }) => kind === "function");
  return fn !== undefined && filesAssigning(sourceOf(fn.node).project, key).length > 0;
}

const membersByObject = new WeakMap<Value, Map<string, Value[]>>();

/** The rules ask one request for the same field many times. */
function askedMember(object: Value, key: string, read: ts.Node): Value[] {
  const ask = (): Value[] =>
    within(
      BUDGETS.value,
      () => memberOf(object, key, read),
      () => [lostAt(read, object.frame, "limit")],
    );
  if (read !== object.node) return ask();
  return [
    ...remember(
      remember(membersByObject, object, () => new Map<string, Value[]>()),
      key,
      ask,
    ),
  ];
}

function ownMember(object: Value, key: string, read: ts.Node): Value[] {
  const { frame } = object;
  switch (object.kind) {
    case "object":
      return writtenMember(object, key, read);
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
    case "function":
      return [
        key === "call" || key === "apply"
          ? lostAt(read, frame, "syntax", `\`.${key}()\``)
          : unknownPart(object, key, read),
      ];
    case "module":
      return [...valuesOfTarget(memberOfTarget(object, key, "value"), read, frame), ...patchesTo(object, key)];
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
        isNullish(object) || (object.kind === "literal" && !(key in String.prototype || key in Number.prototype))
          ? undefinedAt(read, frame)
          : unknownPart(object, key, read),
      ];
  }
}

/** What other files assign to an export of a CommonJS module. */
function patchesTo({ source, frame }: Value & { kind: "module" }, key: string): Value[] {
  if (!source.identifiers.has("exports")) return [];
  const anywhere = anywhereFrom(frame, source.file);
  const isOfModule = ({ expression }: AccessNode): boolean =>
    sourceOf(expression) !== source &&
    evaluate(expression, anywhere).some((it) => it.kind === "module" && it.source === source);
  const patches = placesAssigning(source.project, key)
    .filter(isOfModule)
    .flatMap((place) => assignedAt(place) ?? []);
  return patches.flatMap((patch) => once(patch.parent, anywhere, () => evaluate(patch, anywhere)));
}

/** An unknown value of a declared class still has that class's methods. */
function memberOfUnknown(object: Value & { kind: "unknown" }, key: string, read: ts.Node): Value[] {
  if (object.items && /^\d+$/.test(key))
    return elementAt(object.items, Number(key)) ?? [undefinedAt(read, object.frame)];
  const exported = object.part ? undefined : memberOfNamespace(object.node, key);
  if (exported) return valuesOfBinding(exported, read, object.frame);
  const owner = object.type?.ownClass;
  return owner
    ? fieldValues(valueAt(owner, object.frame, { kind: "instance" }), key, read)
    : [unknownPart(object, key, read)];
}
