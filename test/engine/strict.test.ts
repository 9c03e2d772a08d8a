import fc from "fast-check";
import { expect, test } from "vitest";
import { judgeStrict } from "../../src/claude/strict.js";
import { HIDDEN } from "../../src/model/json.js";
import type { Schema } from "../support/api-rules.js";
import { isSafe, optionalKeys, partsOf } from "./strict-oracle.js";

const PLAIN: Schema[] = [
  ...["string", "number", "integer", "boolean", "null"].map((type) => ({ type })),
  ...["date-time", "duration", "email", "uri", "ipv6", "uuid"].map((format) => ({ type: "string", format })),
  { type: ["string", "null"] },
  { type: "string", enum: ["late", "lost"] },
  { enum: [1, "one", null] },
  { const: 0 },
  { type: "string", pattern: "^[A-Z]{2,4}-\\d+$" },
  { type: "number", description: "minimum", default: 1 },
];
const SUSPECT: Schema[] = [
  ...["minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum", "multipleOf"].map((key) => ({
    type: "number",
    [key]: 1,
  })),
  ...["minLength", "maxLength"].map((key) => ({ type: "string", [key]: 0 })),
  ...["(?=a)", "(?!a)", "(?<=a)b", "(?<!a)b", "(a)\\1", "\\ba", "a\\B", "a{1,5000}"].map((pattern) => ({
    type: "string",
    pattern,
  })),
  ...["#", "#/$defs/shared", "#/$defs/missing", "other.json#/$defs/shared"].map(($ref) => ({ $ref })),
  ...["not", "if"].map((key) => ({ type: "string", [key]: { const: "" } })),
  {},
  { description: "Anything" },
  { type: "object" },
  { type: "object", additionalProperties: false },
  { type: "string", format: "regex" },
  { type: "string", nullable: true },
  { type: ["string", "null"], enum: ["late", null] },
  { enum: [{ a: 1 }] },
  { const: [1] },
  { oneOf: [{ type: "string" }, { type: "null" }] },
  { type: "string", anyOf: [{ const: "a" }, { const: "b" }] },
];

/** Faults are rare, so that most schemas hold none or one, and none hides another. */
function mostly(usual: fc.Arbitrary<Schema>, rare: Schema[]): fc.Arbitrary<Schema> {
  return fc.oneof({ arbitrary: usual, weight: 7 }, { arbitrary: fc.constantFrom(...rare), weight: 1 });
}

function objects(depth: number): fc.Arbitrary<Schema> {
  // A property may be named like a keyword.
  const name = fc.constantFrom("id", "note", "type", "minimum", "properties", "$ref");
  const fields = fc.uniqueArray(fc.tuple(name, schemas(depth - 1), fc.boolean()), {
    minLength: 1,
    maxLength: 3,
    selector: ([key]) => key,
  });
  const extras = mostly(fc.constantFrom({}, { additionalProperties: false }), [
    { additionalProperties: true },
    { additionalProperties: { type: "string" } },
    { patternProperties: {} },
    { propertyNames: { type: "string" } },
    { minProperties: 1 },
  ]);
  return fc.tuple(fields, extras).map(([entries, extra]) => ({
    type: "object",
    properties: Object.fromEntries(entries.map(([key, schema]) => [key, schema])),
    required: entries.flatMap(([key, , isRequired]) => (isRequired ? key : [])),
    ...extra,
  }));
}

function schemas(depth: number): fc.Arbitrary<Schema> {
  const leaves = mostly(fc.constantFrom(...PLAIN), SUSPECT);
  if (depth === 0) return leaves;
  const limits = mostly(fc.constantFrom({}, { minItems: 0 }, { minItems: 1 }), [
    { minItems: 2 },
    { maxItems: 5 },
    { uniqueItems: true },
    { contains: { type: "string" } },
  ]);
  const arrays = fc.tuple(schemas(depth - 1), limits).map(([items, limit]) => ({ type: "array", items, ...limit }));
  const unions = fc.array(schemas(depth - 1), { minLength: 1, maxLength: 2 }).map((anyOf) => ({ anyOf }));
  return fc.oneof(leaves, leaves, arrays, unions, objects(depth));
}

const roots = fc.oneof(
  objects(3),
  fc.tuple(objects(2), schemas(1)).map(([root, shared]): Schema => {
    const properties = { ...root.properties, link: { $ref: "#/$defs/shared" } };
    return { ...root, properties, $defs: { shared } };
  }),
);
const RUNS = { seed: 1, numRuns: 4000 };

test("a schema is judged safe exactly when the documented rules allow it", () => {
  const verdicts = new Set<boolean>();
  const property = fc.property(roots, fc.boolean(), (root, skipsEarlyOptionals) => {
    const { obstacle } = judgeStrict(root, skipsEarlyOptionals);
    verdicts.add(obstacle === undefined);
    expect(obstacle === undefined, obstacle).toBe(isSafe(root, skipsEarlyOptionals));
  });
  fc.assert(property, RUNS);
  expect(verdicts.size).toBe(2);
});

test("a safe schema has each open object listed once, and its parameters are never undercounted", () => {
  const property = fc.property(
    roots.filter((root) => isSafe(root, false)),
    (root) => {
      const parts = partsOf(root);
      const { open, optional, unions } = judgeStrict(root, false);
      const unclosed = parts.filter((part) => part.type === "object" && part.additionalProperties !== false);
      expect(open.map((part) => parts.indexOf(part)).sort((a, b) => a - b)).toEqual(
        unclosed.map((part) => parts.indexOf(part)),
      );
      // A definition also counts at each reference to it.
      const matcher = root.$defs ? "toBeGreaterThanOrEqual" : "toBe";
      expect(optional)[matcher](parts.flatMap(optionalKeys).length);
      expect(unions)[matcher](parts.filter((part) => part.anyOf || Array.isArray(part.type)).length);
    },
  );
  fc.assert(property, { ...RUNS, numRuns: 500 });
});

test.each([
  [{ type: "array", items: { type: "string" }, maxItems: 3 }, "`maxItems` at `input_schema.properties.tags`"],
  [{ type: "array", items: HIDDEN }, "built at run time"],
  [{ type: "string", enum: ["late", HIDDEN] }, "built at run time"],
  [{ allOf: [{ type: "string" }, { type: "number" }] }, "`allOf`"],
  [{ type: "object", properties: {} }, "free-form object"],
])("the obstacle in %j is named", (tags, obstacle) => {
  expect(judgeStrict({ type: "object", properties: { tags } }, true).obstacle).toContain(obstacle);
});

test("a tool without parameters is safe", () => {
  expect(judgeStrict({ type: "object", properties: {} }, true).obstacle).toBeUndefined();
});
