/** What in a schema, whether Zod's, JSON or another library's, bears on sending it as an output format. */
import { isSchema, judgeStrict, STRICT_LIMITS } from "../../claude/strict.js";
import { valuesIn } from "../../flow/arrays.js";
import { returnValues } from "../../flow/calls.js";
import { evaluate } from "../../flow/evaluate.js";
import { isFullyKnown, toJson } from "../../flow/json.js";
import { allMembers } from "../../flow/keys.js";
import { isNullish, scalarOf, type Value } from "../../flow/values.js";
import { ts } from "../../syntax/compiler.js";
import { asMethodCall, isCall, isFunction, valueOfProperty, type CallNode } from "../../syntax/nodes.js";
import { argumentValues } from "../sink.js";

export type Trait =
  /** It takes keys that it does not list. */
  | "open"
  | "limits"
  | "recursive"
  /** An optional key comes before a required one, so the model can skip it. */
  | "skippable"
  /** A part may be anything. */
  | "unseen"
  /** A part is made by other calls than those of Zod that are known to be safe. */
  | "unusual"
  /** A package has to rewrite a part before the API takes it. */
  | "rewritten";

/** `bounded`: the API takes it only once its bounds are moved into descriptions and its objects are closed. */
export type Fit = "plain" | "bounded" | "unfit";

interface Shape {
  /** Of an object: whether each property is optional, in order. */
  properties?: boolean[];
  isOptional?: boolean;
}

const MAX_NESTING = 40;
/** A part counts each time that it is used, as it does for the API, so shared parts multiply. */
const MAX_PARTS = 2000;

const LEAVES = /^(?:string|number|boolean|null|enum|nativeEnum|literal)$/;
const KEEPS_SHAPE =
  /^(?:describe|strict|strip|readonly|brand|refine|superRefine|trim|toLowerCase|toUpperCase|pick|omit)$/;
const LIMITS = /^(?:min\w*|max\w*|length|gte?|lte?|int|(?:non)?(?:positive|negative)|nonempty|multipleOf)$/;
const FORMATS = /^(?:email|url|uuid|datetime|regex|startsWith|endsWith)$/;
const OPEN = /^(?:record|partialRecord|looseObject|passthrough|loose|catchall|any|unknown|json|map)$/;
const OPTIONAL = /^(?:optional|default|nullish)$/;
/** Their arguments are no part of the schema's shape. */
const TAKES_NO_SCHEMA = /^(?:meta|default|catch|transform|lazy)$/;
const LIMIT_KEYWORDS = /^(?:(?:min|max)(?:imum|Length|Items)|exclusiveM\w+|multipleOf|uniqueItems)$/;

export function traitsOf(schemas: readonly Value[]): ReadonlySet<Trait> {
  const reading = new Reading();
  reading.shapeOf(schemas);
  return reading.traits;
}

/** Whether the schema can be sent as an output format and still give the same data. */
export function fitOf(schemas: readonly Value[]): Fit {
  const fits = schemas.map((schema) => (schema.kind === "object" ? fitOfJson(schema) : fitOfZod(schema)));
  if (fits.length === 0 || fits.includes("unfit")) return "unfit";
  return fits.includes("bounded") ? "bounded" : "plain";
}

function fitOfJson(schema: Value): Fit {
  const json = toJson([schema]);
  if (!isFullyKnown(json) || !isSchema(json) || json.type !== "object") return "unfit";
  const { obstacle, open, optional, unions } = judgeStrict(json, true);
  if (obstacle !== undefined || !isWithinLimits(optional, unions)) return "unfit";
  return open.length > 0 ? "bounded" : "plain";
}

function fitOfZod(schema: Value): Fit {
  const reading = new Reading();
  const isObject = reading.shapeOf([schema]).properties !== undefined;
  const { traits, optionals, unions } = reading;
  const isSafe = [...traits].every((trait) => trait === "limits" || trait === "rewritten");
  if (!isObject || !isSafe || !isWithinLimits(optionals, unions)) return "unfit";
  return traits.size > 0 ? "bounded" : "plain";
}

function isWithinLimits(optionals: number, unions: number): boolean {
  return optionals <= STRICT_LIMITS.optional && unions <= STRICT_LIMITS.unions;
}

function writtenIn(property: ts.ObjectLiteralElementLike): ts.Expression | undefined {
  return ts.isSpreadAssignment(property) ? property.expression : valueOfProperty(property);
}

class Reading {
  readonly traits = new Set<Trait>();
  optionals = 0;
  unions = 0;
  private parts = 0;
  private readonly above: Value[] = [];

  shapeOf(values: readonly Value[]): Shape {
    const shapes = values.filter((value) => !isNullish(value)).map((value) => this.within(value));
    return shapes.find(({ isOptional }) => isOptional) ?? shapes[0] ?? {};
  }

  private noting(trait: Trait, shape: Shape = {}): Shape {
    this.traits.add(trait);
    return shape;
  }

  private within(value: Value): Shape {
    const isAbove = this.above.some(({ node, frame }) => node === value.node && frame === value.frame);
    if (isAbove) return this.noting(value.kind === "object" ? "recursive" : "unusual");
    if (value.kind === "unknown" || this.above.length > MAX_NESTING || ++this.parts > MAX_PARTS)
      return this.noting("unseen");
    this.above.push(value);
    const shape = this.read(value);
    this.above.pop();
    return shape;
  }

  private read(value: Value): Shape {
    const { node, frame } = value;
    if (value.kind === "external" && isCall(node)) return this.call(node, value);
    if (value.kind === "object") this.plainObject(value);
    else if (value.kind === "array") this.shapeOf(valuesIn(value));
    else if (isFunction(node)) this.shapeOf(returnValues(node, frame));
    else if (value.kind === "external" && ts.isPropertyAccessExpression(node))
      this.shapeOf(evaluate(node.expression, frame));
    return this.noting("unusual");
  }

  private call(call: CallNode, value: Extract<Value, { kind: "external" }>): Shape {
    const { module, path, frame } = value;
    if (module !== "zod") this.traits.add("unusual");
    const name = path.at(-2) ?? "";
    const given = (call.arguments ?? []).map((_, position) => () => argumentValues(call, position, frame));
    const receiver = path.indexOf("()") < path.length - 1 && asMethodCall(call)?.receiver;
    if (receiver) return this.applied(name, this.shapeOf(evaluate(receiver, frame)), given);
    const isWrapper = /^(?:array|optional|nullable|nullish)$/.test(name);
    return this.applied(name, isWrapper ? this.shapeOf(given[0]?.() ?? []) : {}, given);
  }

  /** What the call `name` makes of `inner`. */
  private applied(name: string, inner: Shape, given: readonly (() => Value[])[]): Shape {
    const argument = (position: number): Value[] => given[position]?.() ?? [];
    if (LEAVES.test(name) || name === "array") return {};
    if (KEEPS_SHAPE.test(name)) return inner;
    if (LIMITS.test(name)) return this.noting("limits", inner);
    if (FORMATS.test(name)) return this.noting("rewritten", inner);
    if (/^(?:object|strictObject|extend)$/.test(name)) return this.object(inner.properties ?? [], argument(0));
    if (/^null|^union$|Union$/.test(name)) this.unions++;
    if (OPTIONAL.test(name)) return { isOptional: true };
    if (name === "nullable") return { isOptional: inner.isOptional };
    if (name === "union") return this.oneOf(argument(0));
    if (name === "discriminatedUnion") return this.noting("rewritten", this.oneOf(argument(1)));
    if (name === "lazy") this.traits.add("recursive");
    if (OPEN.test(name)) this.traits.add("open");
    if (!TAKES_NO_SCHEMA.test(name)) this.shapeOf(given.flatMap((values) => values()));
    return this.noting("unusual");
  }

  private oneOf(lists: readonly Value[]): Shape {
    this.shapeOf(lists.flatMap(valuesIn));
    return {};
  }

  private object(inherited: readonly boolean[], shapes: readonly Value[]): Shape {
    const members = shapes.flatMap((shape) => [...this.membersOf(shape).values()]);
    const own = members.map((values) => this.shapeOf(values).isOptional === true);
    if (own.length === 0 || shapes.length > 1) this.traits.add("unusual");
    this.optionals += own.filter(Boolean).length;
    const properties = [...inherited, ...own];
    if (properties.includes(true) && properties.indexOf(true) < properties.lastIndexOf(false))
      this.traits.add("skippable");
    return { properties };
  }

  /** A JSON schema, or the options of a call. */
  private plainObject(object: Value): void {
    const members = this.membersOf(object);
    const more = members.get("additionalProperties");
    const takesMore = more ? scalarOf(more) !== false : !members.has("properties");
    if (scalarOf(members.get("type") ?? []) === "object" && takesMore) this.traits.add("open");
    for (const [key, values] of members) {
      if (LIMIT_KEYWORDS.test(key) && typeof scalarOf(values) === "number") this.traits.add("limits");
      // A property can be called `description` too.
      this.shapeOf(key === "description" ? values.filter(({ kind }) => kind !== "unknown") : values);
    }
  }

  private membersOf(object: Value): Map<string, Value[]> {
    const { node, frame, kind } = object;
    if (ts.isObjectLiteralExpression(node) && node.properties.some(ts.isGetAccessor)) this.traits.add("recursive");
    const members = allMembers(object);
    if (members) return members;
    this.traits.add("unusual");
    // The `shape` of another schema, alone or spread among other keys.
    const parts = ts.isObjectLiteralExpression(node) ? node.properties.map(writtenIn) : [];
    if (kind === "external") this.shapeOf([object]);
    else if (parts.length === 0) this.traits.add("unseen");
    else this.shapeOf(parts.flatMap((part) => (part ? evaluate(part, frame) : [])));
    return new Map();
  }
}
