/** Which JSON schemas strict tool use takes without a 400 or a loss of data. Source: the structured outputs guide. */

import { HIDDEN } from "../model/json.js";

export type Schema = Record<string, unknown>;

/** Across all strict tools of one request. */
export const STRICT_LIMITS = { tools: 20, optional: 24, unions: 16 };
/** Users report "too complex" errors from seven strict tools on. */
export const MAX_TOOLS_ALL_STRICT = 5;

export interface StrictVerdict {
  /** The first reason that strict would be unsafe, with its path. */
  obstacle: string | undefined;
  /** The object schemas that need `additionalProperties: false`. */
  open: Schema[];
  optional: number;
  unions: number;
}

const ANNOTATIONS = new Set(["description", "title", "default"]);
const KEYWORDS = new Set(
  "type properties required additionalProperties items enum const anyOf $ref $defs definitions pattern minItems format".split(
    " ",
  ),
);
const FORMATS = new Set("date-time time date duration email hostname uri ipv4 ipv6 uuid".split(" "));
const TYPES = new Set("object array string number integer boolean null".split(" "));
/** Lookaround, backreferences, word boundaries and large repetitions. */
const UNSUPPORTED_PATTERN = /\(\?<?[=!]|\\[1-9bBk]|\{(?:\d*,)?\d{3,},?\d*\}/;

export function isSchema(value: unknown): value is Schema {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

function isScalar(value: unknown): boolean {
  return value === null || (typeof value !== "object" && value !== HIDDEN);
}

function listOf(value: unknown): unknown[] {
  return Array.isArray(value) ? value : [];
}

/** The schemas directly inside one, with their paths. */
export function childrenOf(schema: Schema): [path: string, child: unknown][] {
  const groups = ["properties", "$defs", "definitions", "anyOf"].flatMap((keyword) =>
    Object.entries(schema[keyword] ?? {}).map(([key, child]): [string, unknown] => [`${keyword}.${key}`, child]),
  );
  return "items" in schema ? [...groups, ["items", schema.items]] : groups;
}

/** `skipsEarlyOptionals`: up to 5.5, the model can pass over an optional property listed before a required one. */
export function judgeStrict(root: unknown, skipsEarlyOptionals: boolean): StrictVerdict {
  const verdict: StrictVerdict = { obstacle: undefined, open: [], optional: 0, unions: 0 };
  const visit = (schema: unknown, path: string, above: readonly unknown[]): void => {
    if (verdict.obstacle) return;
    const fault = above.includes(schema) ? "a recursive `$ref`" : faultOf(schema, root, skipsEarlyOptionals);
    if (fault || !isSchema(schema)) {
      verdict.obstacle = `${fault} at \`${path}\``;
      return;
    }
    if (isSchema(schema.properties)) {
      if (!("additionalProperties" in schema) && !verdict.open.includes(schema)) verdict.open.push(schema);
      verdict.optional += Object.keys(schema.properties).filter((key) => !listOf(schema.required).includes(key)).length;
    }
    if (schema.anyOf || Array.isArray(schema.type)) verdict.unions += 1;
    // Past the limits nothing else matters, and stopping bounds the work on a web of references.
    if (++visited > 5000) verdict.obstacle = "a schema too large to compile";
    const children =
      "$ref" in schema ? [...childrenOf(schema), ["$ref", referenced(schema, root)]] : childrenOf(schema);
    for (const [key, child] of children) visit(child, `${path}.${String(key)}`, [...above, schema]);
  };
  let visited = 0;
  visit(root, "input_schema", []);
  if (isSchema(root) && root.type !== "object") verdict.obstacle ??= "a root that is not an object";
  return verdict;
}

function referenced({ $ref }: Schema, root: unknown): unknown {
  if ($ref === "#") return root;
  const [, group = "", name = ""] =
    /^#\/(\$defs|definitions)\/([^/]+)$/.exec(typeof $ref === "string" ? $ref : "") ?? [];
  const definitions = isSchema(root) ? root[group] : undefined;
  return isSchema(definitions) && Object.hasOwn(definitions, name) ? definitions[name] : undefined;
}

function faultOf(schema: unknown, root: unknown, skipsEarlyOptionals: boolean): string | undefined {
  if (schema === HIDDEN) return "a part that is built at run time";
  if (!isSchema(schema)) return "a schema that is not an object";
  for (const [keyword, value] of Object.entries(schema)) {
    if (ANNOTATIONS.has(keyword)) continue;
    if (!KEYWORDS.has(keyword)) return `\`${keyword}\``;
    if (value === HIDDEN || listOf(value).includes(HIDDEN)) return `a \`${keyword}\` that is built at run time`;
  }
  const types = [schema.type ?? []].flat();
  if (!["type", "enum", "const", "anyOf", "$ref"].some((keyword) => keyword in schema)) return "a schema with no type";
  if (!types.every((type) => typeof type === "string" && TYPES.has(type))) return "an unknown `type`";
  if ("$ref" in schema && referenced(schema, root) === undefined) return "a `$ref` to outside the schema";
  if ("anyOf" in schema && (types.length > 0 || "properties" in schema)) return "`anyOf` beside `type` or `properties`";
  if ("enum" in schema && Array.isArray(schema.type)) return "`enum` beside a list of types";
  if ("enum" in schema && !(Array.isArray(schema.enum) && schema.enum.length > 0)) return "an empty `enum`";
  if (![...listOf(schema.enum), schema.const].every(isScalar)) return "an `enum` or `const` that is not scalar";
  if (!listOf(schema.enum).every((value) => types.length === 0 || hasType(value, schema.type)))
    return "an `enum` value of another type";
  if (Number(schema.minItems) > 1) return "`minItems` above 1";
  if ("format" in schema && !FORMATS.has(String(schema.format))) return `\`format: ${String(schema.format)}\``;
  if (typeof schema.pattern === "string" && UNSUPPORTED_PATTERN.test(schema.pattern)) return "an unsupported `pattern`";
  if (types.includes("array") && !("items" in schema)) return "an array with no `items`";
  if (!types.includes("object")) return "properties" in schema ? '`properties` without `type: "object"`' : undefined;
  return faultOfObject(schema, schema === root, skipsEarlyOptionals);
}

function hasType(value: unknown, type: unknown): boolean {
  return type === "integer" ? Number.isInteger(value) : (value === null ? "null" : typeof value) === type;
}

function faultOfObject(schema: Schema, isRoot: boolean, skipsEarlyOptionals: boolean): string | undefined {
  const keys = Object.keys(isSchema(schema.properties) ? schema.properties : {});
  const required = listOf(schema.required);
  // A tool without parameters has empty `properties`; further in, that is how authors write "anything".
  const declaresNothing = keys.length === 0 && !(isRoot && "properties" in schema);
  if (schema.additionalProperties || declaresNothing) return "a free-form object (it could only come back empty)";
  if (!required.every((key) => keys.includes(String(key)))) return "a `required` name that is not a property";
  const lastRequired = keys.findLastIndex((key) => required.includes(key));
  const early = skipsEarlyOptionals
    ? keys.slice(0, Math.max(lastRequired, 0)).find((key) => !required.includes(key))
    : undefined;
  return early === undefined
    ? undefined
    : `optional \`${early}\` listed before a required property (the model could skip it)`;
}
