import type { Model } from "../claude/models.js";
import { MAX_TOOLS_ALL_STRICT, STRICT_LIMITS } from "../claude/strict.js";
import { membersOf } from "../flow/objects.js";
import { commonHoles, isNullish, stringIn, type Value } from "../flow/values.js";
import type { Request } from "../requests/request.js";
import { judgedTools, type JudgedTool } from "../requests/tools/strictness.js";
import type { Rule } from "./rule.js";

export const strictToolRule: Rule = {
  name: "strict-tool",
  docs: {
    summary: "Adds `strict: true` to tools whose schema allows it.",
    why: "A strict tool's input follows its schema. But the API rejects many schema keywords under `strict`, and a closed object without `properties` can only come back empty.",
    does: "Adds `strict: true`, and `additionalProperties: false` on every object, where the whole schema is visible and nothing is rejected or lost. Moves a `strict` found on `tool_choice`. With more than five tools, only one forced by name gets it. Bedrock requests and `strict: false` are left alone.",
    todo: "Nothing: a tool left as it was is no worse than before. Its hint names the keyword in the way; check that constraint in code instead, and run again.",
    edits: true,
    before: `name: "classify",\ninput_schema: {\n  type: "object",\n  properties: { label: { type: "string" } },\n},`,
    after: `name: "classify",\nstrict: true,\ninput_schema: {\n  type: "object",\n  properties: { label: { type: "string" } },\n  additionalProperties: false,\n},`,
  },
};

export const TOO_MANY = `with more than ${MAX_TOOLS_ALL_STRICT} tools, or a list that is built at run time, strict schemas can be too complex to compile`;

/** For each object literal that a tool is made of: undefined if it may be strict on `models`, else why not. */
export type Objections = Map<Value["node"], string | undefined>;

export function objectionsToStrict(request: Request, models: readonly Model[]): Objections {
  const tools = judgedTools(request, models);
  const forced = request.forcings.map(({ name }) => name && stringIn(name));
  const isCrowded = hasManyTools(request);
  const fits = strictAllowance();
  tools.filter(({ strict }) => strict).forEach(fits);
  const objectionTo = (tool: JudgedTool): string | undefined => {
    if (request.platform === "bedrock") return "Bedrock's support for it is not certain";
    if (models.length === 0 || !models.every(({ strict }) => strict))
      return "a model that uses this tool does not support it";
    if (isCrowded && !(tool.name !== undefined && forced.includes(tool.name))) return TOO_MANY;
    if (tool.verdict.obstacle) return `the schema has ${tool.verdict.obstacle}`;
    return fits(tool)
      ? undefined
      : "the request would pass the limits on optional and union parameters in strict tools";
  };
  const objections: Objections = new Map();
  for (const tool of tools.filter(({ strict }) => strict === undefined)) {
    const objection = objectionTo(tool);
    // `strict` on a literal that is spread into this tool, or that a factory also makes it from, would reach it too.
    for (const { object } of commonHoles(membersOf([{ ...tool.value, when: [] }], "strict")))
      objections.set(object, objections.get(object) ?? objection);
  }
  return objections;
}

function hasManyTools({ tools }: Request): boolean {
  const count = tools.flatMap(({ values }) => values).filter((value) => !isNullish(value)).length;
  const isOpenEnded = tools.some(({ unordered, values: [first] }) => unordered || first?.kind === "unknown");
  return count > MAX_TOOLS_ALL_STRICT || isOpenEnded;
}

/** A test of whether one more strict tool stays within the limits of a request. Each tool that does is counted. */
function strictAllowance(): (tool: JudgedTool) => boolean {
  const total = { tools: 0, optional: 0, unions: 0 };
  return ({ verdict }: JudgedTool): boolean => {
    const next = {
      tools: total.tools + 1,
      optional: total.optional + verdict.optional,
      unions: total.unions + verdict.unions,
    };
    const within =
      next.tools <= STRICT_LIMITS.tools &&
      next.optional <= STRICT_LIMITS.optional &&
      next.unions <= STRICT_LIMITS.unions;
    if (within) Object.assign(total, next);
    return within;
  };
}
