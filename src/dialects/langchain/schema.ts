/** Whether a Zod or JSON schema can be sent as an output format and still give the same data. */
import { isSchema, judgeStrict, STRICT_LIMITS } from "../../claude/strict.js";
import { valuesIn } from "../../flow/arrays.js";
import { evaluate } from "../../flow/evaluate.js";
import { isFullyKnown, toJson } from "../../flow/json.js";
import { allMembers } from "../../flow/keys.js";
import type { Value } from "../../flow/values.js";
import { ts } from "../../syntax/compiler.js";
import { asMethodCall } from "../../syntax/nodes.js";
import { argumentValues } from "../sink.js";

/** `bounded`: the API takes it only once its bounds are moved into descriptions and its objects are closed. */
export type Fit = "plain" | "bounded" | "unfit";

interface Shape {
  /** Of an object: whether each property is optional, in order. */
  properties?: boolean[];
  isOptional?: boolean;
}

const MAX_NESTING = 40;

const LEAVES = /^(?:string|number|boolean|null|enum|nativeEnum|literal)$/;
const KEEPS_SHAPE = /^(?:describe|strict|strip|readonly|brand|refine|superRefine|trim|toLowerCase|toUpperCase)$/;
const BOUNDS =
  /^(?:min|max|length|int|gte?|lte?|(?:non)?(?:positive|negative)|nonempty|multipleOf|email|url|uuid|datetime|regex|startsWith|endsWith)$/;

export function fitOf(schemas: readonly Value[]): Fit {
  const fits = schemas.map((schema) => (schema.kind === "object" ? fitOfJson(schema) : new Reading().fitOf(schema)));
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

function isWithinLimits(optionals: number, unions: number): boolean {
  return optionals <= STRICT_LIMITS.optional && unions <= STRICT_LIMITS.unions;
}

/** Knows a closed list of Zod's calls. Any other, such as `record`, `any`, `lazy` or `passthrough`, is unfit. */
class Reading {
  private isBounded = false;
  private optionals = 0;
  private unions = 0;
  private nesting = 0;

  fitOf(schema: Value): Fit {
    const isObject = this.shapeOf([schema])?.properties !== undefined;
    if (!isObject || !isWithinLimits(this.optionals, this.unions)) return "unfit";
    return this.isBounded ? "bounded" : "plain";
  }

  private shapeOf(values: readonly Value[]): Shape | undefined {
    if (this.nesting > MAX_NESTING) return undefined;
    this.nesting++;
    const shapes = values.map((value) => this.shapeOfCall(value));
    this.nesting--;
    if (shapes.includes(undefined)) return undefined;
    return shapes.find((shape) => shape?.isOptional) ?? shapes[0];
  }

  private shapeOfCall(value: Value): Shape | undefined {
    if (value.kind !== "external" || value.module !== "zod" || !ts.isCallExpression(value.node)) return undefined;
    const name = value.path.at(-2) ?? "";
    const given = (position: number): Value[] => argumentValues(value.node as ts.CallExpression, position, value.frame);
    const receiver = value.path.indexOf("()") < value.path.length - 1 && asMethodCall(value.node)?.receiver;
    if (!receiver) return this.made(name, given);
    const inner = this.shapeOf(evaluate(receiver, value.frame));
    return inner && this.refined(name, inner, given(0));
  }

  private made(name: string, given: (position: number) => Value[]): Shape | undefined {
    if (LEAVES.test(name)) return {};
    if (BOUNDS.test(name)) return this.refined(name, {}, []);
    if (name === "object" || name === "strictObject") return this.object([], given(0));
    if (name === "union" || name === "discriminatedUnion") {
      this.unions++;
      this.isBounded ||= name === "discriminatedUnion";
      return this.shapeOf(given(name === "union" ? 0 : 1).flatMap(valuesIn)) && {};
    }
    const inner = /^(?:array|optional|nullable)$/.test(name) ? this.shapeOf(given(0)) : undefined;
    return inner && this.refined(name, inner, []);
  }

  private refined(name: string, inner: Shape, given: Value[]): Shape | undefined {
    if (KEEPS_SHAPE.test(name)) return inner;
    if (name === "array") return {};
    if (name === "extend") return this.object(inner.properties ?? [], given);
    if (name === "pick" || name === "omit") return inner;
    if (BOUNDS.test(name)) {
      this.isBounded = true;
      return inner;
    }
    if (!/^(?:optional|default|nullable|nullish)$/.test(name)) return undefined;
    if (name.startsWith("null")) this.unions++;
    return { isOptional: name !== "nullable" || inner.isOptional };
  }

  private object(inherited: readonly boolean[], [shape, ...others]: Value[]): Shape | undefined {
    const members = shape && others.length === 0 ? allMembers(shape) : undefined;
    const own = [...(members?.values() ?? [])].map((values) => this.shapeOf(values));
    if (own.length === 0 || own.includes(undefined)) return undefined;
    const properties = [...inherited, ...own.map((it) => it?.isOptional === true)];
    this.optionals += own.filter((it) => it?.isOptional).length;
    // The model can skip an optional property that is listed before a required one.
    const losesData = properties.includes(true) && properties.indexOf(true) < properties.lastIndexOf(false);
    return losesData ? undefined : { properties };
  }
}
