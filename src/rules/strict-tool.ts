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
