/** Look-ups in Maps, Sets and lists. */
import { ts } from "../syntax/compiler.js";
import { dottedName, enclosingFunction, loopAround } from "../syntax/nodes.js";
import { elementsOf, valuesIn } from "./arrays.js";
import { callbackResult } from "./calls.js";
import { scalarsIn, scalarsOf, truthOfValues } from "./compute.js";
import { evaluate } from "./evaluate.js";
import { mutationsOf, plainChangesOf } from "./mutations.js";
import { memberOf } from "./objects.js";
import type { Frame } from "./frames.js";
import { lostAt, undefinedAt, unknownAt, unknownPart, type Value } from "./values.js";

export interface MapEntry {
  key: Value[];
  values: Value[];
  /** The pair, or the call of `set`. */
  node: ts.Node;
  /** It is there whenever the Map is read. */
  certain: boolean;
}

export function isCollection(value: Value, name: "Map" | "Set"): boolean {
  const { node } = value;
  return value.kind === "unknown" && !value.part && ts.isNewExpression(node) && dottedName(node.expression) === name;
}

/** What a Map or Set is made from. */
export function givenTo({ node }: Value): readonly ts.Expression[] {
  return (node as ts.NewExpression).arguments?.slice(0, 1) ?? [];
}

/** The rows of a Map, with those that are set later. What cannot be seen is a row with an unknown key. */
export function entriesOf(map: Value): MapEntry[] {
  const hidden = (of: Value, node: ts.Node): MapEntry[] => {
    const values = [unknownPart(of, undefined)];
    return [{ key: values, values, node, certain: false }];
  };
  if (!isCollection(map, "Map")) return hidden(map, map.node);
  const changes = mutationsOf(map);
  const keepsRows = changes.every(({ kind }) => kind === "entry" || kind === "lost");
  const lists = givenTo(map).flatMap((given) => evaluate(given, map.frame));
  const initial = lists.flatMap(elementsOf).flatMap(({ values, certain }) =>
    values.map((pair) => ({
      key: memberOf(pair, "0"),
      values: memberOf(pair, "1"),
      node: pair.node,
      certain: certain && keepsRows && values.length === 1 && lists.length === 1,
    })),
  );
  const added = changes.flatMap(({ kind, node, values: [key, value], frame }) => {
    if (kind === "lost") return hidden(map, node);
    if (kind !== "entry" || !key || !value) return [];
    const isAtTop = ts.isSourceFile(node.parent.parent) && node.getSourceFile() === map.node.getSourceFile();
    return { key: evaluate(key, frame), values: evaluate(value, frame), node, certain: keepsRows && isAtTop };
  });
  return [...initial, ...added];
}

/** A cache, a history or a store of sessions holds run-time data, which changes wherever it is taken out. */
export function isStore(collection: Value): boolean {
  const home = enclosingFunction(collection.node);
  return plainChangesOf(collection).some(({ node }) => enclosingFunction(node) !== home || (home && loopAround(node)));
}

/** What `get(key)` gives; undefined unless it is called on Maps. */
export function valuesInMaps(maps: Value[], key: ts.Expression, frame: Frame): Value[] | undefined {
  if (maps.length === 0 || !maps.every((map) => isCollection(map, "Map"))) return undefined;
  if (maps.some(isStore)) return [unknownAt(key.parent, frame)];
  const wanted = scalarsOf(key, frame);
  return maps.flatMap((map) => {
    const rows = entriesOf(map).map((entry) => ({ ...entry, names: scalarsIn(entry.key) }));
    if (rows.length === 0 || rows.some(({ names }) => !names)) return [unknownAt(key.parent, frame)];
    const found = rows.filter(({ names }) => !wanted || names?.some((name) => wanted.includes(name)));
    const isThere = wanted?.every((name) =>
      found.some(({ certain, names }) => certain && names?.every((it) => it === name)),
    );
    return [...found.flatMap(({ values }) => values), ...(isThere ? [] : [undefinedAt(key.parent, frame)])];
  });
}

/** What `find` gives; undefined unless it is called on lists that are written in the code. */
export function foundIn(lists: Value[], call: ts.CallExpression, frame: Frame): Value[] | undefined {
  if (
    lists.length === 0 ||
    !lists.every(({ kind, node }) => kind === "array" && ts.isArrayLiteralExpression(node) && node.elements.length > 0)
  )
    return undefined;
  return lists.flatMap((list) => {
    const found: Value[] = [];
    for (const { values, certain } of elementsOf(list)) {
      const matches = truthOfValues(callbackResult(call, frame, values));
      if (matches !== false) found.push(...values);
      if (matches && certain) return found;
    }
    return [...found, undefinedAt(call, frame)];
  });
}

/** What `shift` or `pop` gives; undefined unless it is called on lists that are made in the code. */
export function takenFrom(lists: Value[], call: ts.CallExpression, frame: Frame): Value[] | undefined {
  if (lists.length === 0 || !lists.every(({ node }) => ts.isArrayLiteralExpression(node))) return undefined;
  return [...lists.flatMap(valuesIn), undefinedAt(call, frame)];
}

/** A longer list is not folded, as each element adds to the depth of the result. */
const MAX_FOLDED = 8;

/** What `reduce` gives; undefined unless it is called on lists that are written in the code. */
export function foldOf(lists: Value[], call: ts.CallExpression, frame: Frame): Value[] | undefined {
  if (!lists.some((list) => list.kind === "array" || (list.kind === "unknown" && list.items))) return undefined;
  const [, start] = call.arguments;
  return lists.map(elementsOf).flatMap((elements) => {
    if (!start || elements.length > MAX_FOLDED || elements.some(({ certain }) => !certain)) {
      return lostAt(call, frame, "syntax", "`reduce`");
    }
    return elements.reduce((sum, { values }) => callbackResult(call, frame, sum, values), evaluate(start, frame));
  });
}
