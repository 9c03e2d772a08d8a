import { Validator } from "@cfworker/json-schema";
import { childrenOf, isSchema, type Schema } from "../claude/strict.js";
import type { Note } from "../dialects/note.js";
import { valuesIn } from "../flow/arrays.js";
import { isFullyKnown, toJson } from "../flow/json.js";
import { membersOf } from "../flow/objects.js";
import type { Value } from "../flow/values.js";
import { HIDDEN } from "../model/json.js";
import { listOf, quoted } from "../model/names.js";
import { nearest } from "../model/suggest.js";
import type { Survey } from "../requests/survey.js";
import { toolsOf, type Tool } from "../requests/tools/tools.js";
import type { Rule } from "./rule.js";

type Fault = [at: Note["at"], message: string];

/** Of the tools that Anthropic defines, only these take `input_examples`. Source: the SDK's tool types. */
const TAKES_EXAMPLES = /^(bash|text_editor|memory|computer)_\d+$/;
/** Keywords through which a name can be declared outside `properties`. */
const DECLARES_ELSEWHERE = ["additionalProperties", "patternProperties", "allOf", "anyOf", "oneOf", "$ref", "if"];

export const toolSchemaRule: Rule = {
  name: "tool-schema",
  docs: {
    summary: "Finds input schemas that contradict themselves or their examples.",
    why: "The API rejects the tool, or the model is told to fill in a field that is not there.",
    does: 'Reports a root that is not `type: "object"`, a `required` name with no property, and an `input_examples` entry that breaks the schema or stands on a server tool.',
    todo: "Correct the schema or the example.",
    edits: false,
    before: `properties: { query: { type: "string" } },\nrequired: ["q"],`,
    after: `properties: { query: { type: "string" } },\nrequired: ["query"],`,
  },
  check,
};

function check(survey: Survey): Note[] {
  return toolsOf(survey).flatMap((tool) =>
    [...tool.schemas.flatMap((schema) => schemaFaults(tool, schema)), ...exampleFaults(tool)].map(
      ([at, message]): Note => ({ rule: "tool-schema", status: "review", at, message: `${tool.title} ${message}` }),
    ),
  );
}

function schemaFaults({ origins, value }: Tool, root: Schema): Fault[] {
  const nodeOf = (part: unknown): Note["at"] => (origins.get(part as object) ?? value).node;
  if (root.type !== "object" && root.type !== HIDDEN) {
    const message = `has a schema whose root is not \`type: "object"\`, which the API rejects. Make the root an object and the input one of its properties.`;
    return [[nodeOf(root), message]];
  }
  return objectsIn(root).flatMap((schema): Fault[] => {
    const { required, properties } = schema;
    if (!Array.isArray(required) || !isSchema(properties) || DECLARES_ELSEWHERE.some((key) => schema[key])) return [];
    const missing = required.filter((name) => typeof name === "string").filter((it) => !Object.hasOwn(properties, it));
    if (missing[0] === undefined) return [];
    const meant = nearest(missing[0], Object.keys(properties));
    const remedy = `Declare it or correct the name${meant === undefined ? "" : `, perhaps to ${quoted(meant)}`}.`;
    const message = `requires ${listOf(missing.map(quoted))}, which its \`properties\` lack, so the model must guess the field or leave it out. ${remedy}`;
    return [[nodeOf(required), message]];
  });
}

/** The branches of an `anyOf` beside `properties` are left out, as they may require their parent's names. */
function objectsIn(schema: Schema): Schema[] {
  const children = childrenOf(schema).filter(([path]) => !(schema.properties && path.startsWith("anyOf.")));
  return [schema, ...children.flatMap(([, child]) => (isSchema(child) ? objectsIn(child) : []))];
}

function exampleFaults({ value, builtIn, schemas }: Tool): Fault[] {
  const lists = membersOf([value], "input_examples").filter(({ kind }) => kind === "array");
  if (builtIn !== undefined) {
    const message = "is a server tool or a toolset, on which the API rejects `input_examples`. Remove them.";
    return TAKES_EXAMPLES.test(builtIn) ? [] : lists.map(({ node }) => [node, message]);
  }
  const [schema] = schemas;
  if (!schema || schemas.length > 1 || lists.length !== 1 || !isFullyKnown(schema)) return [];
  return valuesIn(lists[0] as Value).flatMap((example): Fault[] => {
    const error = firstError(schema, toJson([example]));
    const message = `has an example that breaks its schema (${error}), which the API rejects. Correct the example or the schema.`;
    return error === undefined ? [] : [[example.node, message]];
  });
}

function firstError(schema: Schema, example: unknown): string | undefined {
  if (!isFullyKnown(example)) return undefined;
  try {
    // Errors come outermost first, and only the innermost says what is wrong.
    const error = new Validator(schema, "2020-12").validate(example).errors.at(-1);
    return error && `at ${error.instanceLocation}: ${error.error.replace(/\s+/g, " ").replace(/\.$/, "")}`;
  } catch {
    // An external `$ref`, or a pattern in another dialect, says nothing about the example.
    return undefined;
  }
}
