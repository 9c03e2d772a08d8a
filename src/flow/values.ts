import { gather } from "../model/gather.js";
import type { Gap } from "../syntax/answer.js";
import type { ts } from "../syntax/compiler.js";
import type { FunctionNode } from "../syntax/nodes.js";
import type { Source } from "../syntax/source.js";
import type { Type } from "../syntax/types.js";
import type { Frame, Row } from "./frames.js";

/** A test that a value depends on. */
export interface Condition {
  /** Undefined where no single expression decides, as for a value that a loop reassigns. */
  test: ts.Expression | undefined;
  /** For a `case`: what `test` is compared with. */
  equals?: ts.Expression;
  /** In place of a test: a clause of a `switch` that others fall into. */
  clause?: ts.CaseOrDefaultClause;
  holds: boolean;
  frame: Frame;
  /** In this frame it is known to come out as `holds`. */
  settled: boolean;
}

/** A property, or an assignment to one, that a value passes through unchanged. */
export interface Slot {
  node: ts.Node;
  value: ts.Expression;
  frame: Frame;
  /** The spread or `if` that applies the slot only when its value is there. */
  guard?: ts.Node;
  /** Without the slot a default would apply. */
  overridesDefault?: boolean;
  /** The values that the slot lies over, which would show if it were taken out. */
  hides?: () => Value[];
}

/** An object literal in which a missing value would be found if it were given this key. */
export interface Hole {
  object: ts.ObjectLiteralExpression;
  key: string;
  frame: Frame;
}

/** Each is undefined where it is computed. */
export type Keys = readonly (string | undefined)[];

/** Code that changes an object or array after its creation, `path` keys below it. */
export interface Change {
  /** `entry` is the `set` of a Map. `passed` hands it to a function, and `lost` to one that cannot be followed. */
  kind: "set" | "delete" | "append" | "prepend" | "merge" | "entry" | "other" | "passed" | "returned" | "lost";
  node: ts.Node;
  path: Keys;
  values: readonly ts.Expression[];
  /** The last key, where it is computed. */
  name?: ts.Expression;
  /** For `passed` and `returned`: how far down it is in what is handed over. */
  inside?: Keys;
  /** For `passed`: the method of a list or a promise hands it to this parameter of the function that `values` names. */
  position?: number;
  gap?: Gap;
  /** It may be another object that is changed. */
  maybe?: boolean;
}

export interface Site {
  node: ts.Node;
  frame: Frame;
}

/** A change, as one reader of the object meets it. */
export interface Mutation extends Change, Site {
  /** The reference through which the changed object is read. */
  use: ts.Node;
  /** The declaration that `use` refers to. */
  keeper: ts.Node;
  /** The calls of helpers that lead to the change, outermost first. */
  via: readonly Site[];
}

/** A read of a variable or field, through which an object is seen. */
export interface Sighting {
  /** The declaration. Outside a function or loop, it keeps what one run or turn did for the next. */
  keeper: ts.Node;
  use: ts.Node;
  frame: Frame;
  /** What is done to the variable's object anywhere. */
  changes: readonly Change[];
  /** How far down in that object the value is. */
  below: Keys;
}

interface Origin {
  /** Where the value is written. */
  node: ts.Node;
  frame: Frame;
  /** From the place that was asked about back to `node`. */
  slots: readonly Slot[];
  when: readonly Condition[];
  rows: readonly Row[];
  /** The names that it was read through, first to last. `mutationsOf` tells what was done to it under them. */
  sightings: readonly Sighting[];
}

export interface Element {
  values: Value[];
  /** It stands in the array exactly once. */
  certain: boolean;
  /** A loop or another function adds it, so its place in the order is not known. */
  unordered?: boolean;
}

export type Scalar = string | number | boolean | null;

type Contents =
  | { kind: "literal"; value: Scalar }
  /** `absent`: the key is missing, so a spread of its object overrides nothing. */
  | { kind: "undefined"; absent: boolean; holes: readonly Hole[] }
  /** A string that is put together at run time. */
  | { kind: "text" }
  | { kind: "object" | "array" | "function" | "class" | "instance" }
  | { kind: "module"; source: Source }
  /** Something from another package; `()` in the path is a call. */
  | { kind: "external"; module: string; version: string | undefined; path: readonly string[] }
  | Unknown;

interface Unknown {
  kind: "unknown";
  type?: Type;
  /** It is a parameter of that function, or a part of one. */
  givenTo?: FunctionNode;
  /** Why the analysis lost it. Without one it is run-time data: a response, the environment, an outside caller's. */
  gap?: Gap;
  /** It is a member of that value; with no key, any element of it. */
  part?: { of: Value; key: string | undefined };
  /** It is written nowhere as a value, but is known to be this, as a key that `Object.keys` lists. */
  computed?: string;
  /** It is a list that is written nowhere: an entry that `Object.entries` makes, or a rest parameter. */
  items?: Element[];
}

/** One of the values that an expression can have. */
export type Value = Origin & Contents;

const NONE: readonly never[] = [];

type Route = Omit<Origin, "node" | "frame">;
type AnyContents = { [K in Contents as K extends K ? keyof K : never]?: unknown };

export function valueAt(node: ts.Node, frame: Frame, contents: Contents): Value {
  return built({ node, frame, slots: NONE, when: NONE, rows: NONE, sightings: NONE }, contents);
}

/** The same value, reached in another way, which may also tell more of its contents. */
export function rerouted(value: Value, route: Partial<Route>, contents: Contents = value): Value {
  const { slots = value.slots, when = value.when, rows = value.rows, sightings = value.sightings } = route;
  return built({ node: value.node, frame: value.frame, slots, when, rows, sightings }, contents);
}

/** All values get the same keys in the same order. A spread gives each copy a shape of its own, which V8 reads slowly. */
function built({ node, frame, slots, when, rows, sightings }: Origin, contents: AnyContents): Value {
  const { kind, value, absent, holes, source, module, version, path } = contents;
  const { type, givenTo, gap, part, computed, items } = contents;
  // oxfmt-ignore
  return {
    node, frame, slots, when, rows, sightings,
    kind, value, absent, holes, source, module, version, path, type, givenTo, gap, part, computed, items,
  } satisfies Required<AnyContents> & Origin as Value;
}

export function unknownAt(node: ts.Node, frame: Frame, type?: Type): Value {
  return valueAt(node, frame, { kind: "unknown", type });
}

export function computedAt(node: ts.Node, frame: Frame, computed: string): Value {
  return valueAt(node, frame, { kind: "unknown", computed });
}

export function lostAt(node: ts.Node, frame: Frame, kind: Gap["kind"], detail?: string): Value {
  return valueAt(node, frame, { kind: "unknown", gap: { kind, at: node, detail } });
}

/** A member of a value whose members cannot be seen. `read` is where it is said to come from. */
export function unknownPart(of: Value, key: string | undefined, read: ts.Node = of.node): Value {
  const { type, givenTo, gap }: Partial<Unknown> = of.kind === "unknown" ? of : {};
  const partType = key === undefined ? type?.element() : type?.member(key);
  return valueAt(read, of.frame, { kind: "unknown", type: partType, givenTo, gap, part: { of, key } });
}

/** The unknown value that this one is a member of, however deep. */
export function wholeOf(value: Value): Value {
  return value.kind === "unknown" && value.part ? wholeOf(value.part.of) : value;
}

/** Where the analysis lost any of `values`. With none, they are all that the expression can be. */
export function gapsOf(values: readonly Value[]): Gap[] {
  return gather(values, (value) => (value.kind === "unknown" && value.gap ? [value.gap] : NONE));
}

export function missing(absent: boolean, holes: readonly Hole[]): Contents {
  return { kind: "undefined", absent, holes };
}

export function undefinedAt(node: ts.Node, frame: Frame, holes: readonly Hole[] = NONE): Value {
  return valueAt(node, frame, missing(true, holes));
}

export function under(when: readonly Condition[], values: readonly Value[]): Value[] {
  return values.map((value) => (when.length === 0 ? value : rerouted(value, { when: [...when, ...value.when] })));
}

export function isBeingRead({ node, frame }: Site): boolean {
  return frame.reading.includes(node);
}

export function whileReading<T>({ node, frame }: Site, read: () => T): T {
  frame.reading.push(node);
  try {
    return read();
  } finally {
    frame.reading.pop();
  }
}

export function isNullish(value: Value): boolean {
  return value.kind === "undefined" || (value.kind === "literal" && value.value === null);
}

export function isOpaque(value: Value): boolean {
  return value.kind === "unknown" || value.kind === "external";
}

/** The scalar that all of `values` agree on. */
export function scalarOf(values: readonly Value[]): Scalar | undefined {
  const [first] = values;
  if (first?.kind !== "literal") return undefined;
  return values.every((value) => value.kind === "literal" && value.value === first.value) ? first.value : undefined;
}

export function stringIn(values: readonly Value[]): string | undefined {
  const scalar = scalarOf(values);
  return typeof scalar === "string" ? scalar : undefined;
}

/** The slots that every one of `values` passes through. */
export function commonSlots(values: readonly Value[]): Slot[] {
  const [first, ...rest] = values;
  return first?.slots.filter((slot) => rest.every(({ slots }) => slots.some(({ node }) => node === slot.node))) ?? [];
}

/** The holes that would fill in every one of the missing `values`. */
export function commonHoles(values: readonly Value[]): Hole[] {
  const [first = [], ...rest] = values.flatMap((value) => (value.kind === "undefined" ? [value.holes] : []));
  return first.filter((hole) => rest.every((holes) => holes.some(({ object }) => object === hole.object)));
}
