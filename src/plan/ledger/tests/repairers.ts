/** For each kind of expectation, what in a request bears on it and how it is rewritten. */
import { SAMPLING_FIELDS } from "../../../dialects/dialect.js";
import { keyCode, stringCode } from "../../../edits/code.js";
import { addItem, removeItem, replace, replaceString, type Edit } from "../../../edits/edit.js";
import { isNullish } from "../../../flow/values.js";
import type { RuleName } from "../../../model/result.js";
import { ts } from "../../../syntax/compiler.js";
import { propertyOf, stringOf, valueOfProperty } from "../../../syntax/nodes.js";
import type { Job } from "../../job.js";
import { sentKeyOf } from "../rejected.js";
import type { Expectation } from "./assertions.js";
import { absent, autoChoice, hasKey, jsonCode, strictEdits, withSentence } from "./rewrites.js";
import type { TestFile } from "./subjects.js";

export interface Repairer {
  rule: RuleName;
  /** The setting, for a message. */
  what: string;
  /** Matches the code of an edit to this setting. */
  spelling: RegExp;
  /** The requests that the expectation can be about. */
  among?: (job: Job) => boolean;
  /** What the request now has for it. Undefined if that is unchanged. */
  change: (job: Job) => unknown;
  /** Undefined where a person must do it. */
  edits: (job: Job) => Edit[] | undefined;
}

export const ADDED_KEYS = ["thinking", "output_config"];
const MAX_TOKENS = /^max_?(?:output_?)?tokens$/i;
const FORCED = /["'](?:any|tool|required)["']|\b(?:tool|any|name):/;

export function repairersFor(expectation: Expectation, file: TestFile): Repairer[] {
  const { path, value, isExact, property } = expectation;
  const key = path.at(-1) ?? "";
  if (sentKeyOf(key) === "tool_choice") return FORCED.test(value.getText()) ? [choice(() => autoChoice(value))] : [];
  // The members of an expected choice are rewritten with it.
  if (sentKeyOf(path.at(-2) ?? "") === "tool_choice") return property ? [] : partOfChoice(expectation);
  if (/^(?:temperature|top_?[pk])$/i.test(key)) return [sampling(expectation, key)];
  if (MAX_TOKENS.test(key) && ts.isNumericLiteral(value)) return limits(value, expectation.assertion.matcher);
  if (key === "system" && isWholeValue(expectation))
    return [prompt((job) => withSentence(expectation, job.instruction ?? ""))];
  if (ADDED_KEYS.includes(key) && isWholeValue(expectation)) return [replaced(key, value)];
  if (!isExact || !ts.isObjectLiteralExpression(value)) return [];
  if (hasKey(value, "input_schema")) return [strictTool(value)];
  return hasKey(value, "max_tokens") ? additions(expectation, value, file) : [];
}

function isWholeValue({ assertion, property, value }: Expectation): boolean {
  const isEquality = property !== undefined || /^(?:toBe|is|\w*[eE]quals?|eql)$/.test(assertion.matcher);
  return isEquality && !value.getText().startsWith("expect.");
}

function choice(edits: () => Edit[]): Repairer {
  const change = ({ aim }: Job): unknown => aim?.unforce || undefined;
  return { rule: "forced-tool-choice", what: "tool choice", spelling: /\bauto\b/, change, edits };
}

function partOfChoice(expectation: Expectation): Repairer[] {
  const { path, value } = expectation;
  if (path.at(-1) === "name") return [choice(() => absent(expectation))];
  return /^(?:any|tool)$/.test(stringOf(value) ?? "") ? [choice(() => [replaceString(value, "auto")])] : [];
}

function sampling(expectation: Expectation, key: string): Repairer {
  const isKey = (path: string): boolean => sentKeyOf(path.split(".").at(-1) ?? "") === sentKeyOf(key);
  return {
    rule: "sampling",
    what: `\`${key}\``,
    among: ({ request }) => SAMPLING_FIELDS.some((field) => request.field(field).some((it) => !isNullish(it))),
    // A removal has no code.
    spelling: /^/,
    change: ({ settings }) => [...settings].some(([path, value]) => value === undefined && isKey(path)) || undefined,
    edits: () => (expectation.value.getText() === "undefined" ? [] : absent(expectation)),
  };
}

export function hadLimit({ request }: Job, tokens: number): boolean {
  return request.field("maxTokens").some((value) => value.kind === "literal" && value.value === tokens);
}

function limits(value: ts.NumericLiteral, matcher: string): Repairer[] {
  if (/greater|above|least/i.test(matcher)) return [];
  const tokens = Number(value.text);
  const change = ({ settings }: Job): unknown => [...settings].find(([key]) => MAX_TOKENS.test(key))?.[1];
  const isUpperBound = /less|below|most/i.test(matcher);
  const mayEqual = !isUpperBound || /equal|most/i.test(matcher);
  return [
    {
      rule: "thinking",
      what: "token limit",
      spelling: /\d{3}/,
      among: (job) => (isUpperBound ? Number(change(job)) >= tokens : hadLimit(job, tokens)),
      change,
      edits: (job) => (mayEqual ? [replace(value, String(change(job)))] : undefined),
    },
  ];
}

function prompt(edits: Repairer["edits"]): Repairer {
  return {
    rule: "forced-tool-choice",
    what: "system prompt",
    spelling: /\btools?\./,
    change: (job) => job.instruction,
    edits,
  };
}

function replaced(key: string, value: ts.Expression): Repairer {
  const edit = (now: unknown): Edit =>
    now === undefined && ts.isPropertyAssignment(value.parent)
      ? removeItem(value.parent)
      : replace(value, jsonCode(now, value));
  return {
    rule: "thinking",
    what: `\`${key}\``,
    spelling: new RegExp(key),
    change: ({ settings }) => (settings.has(key) ? [settings.get(key)] : undefined),
    edits: ({ settings }) => [edit(settings.get(key))],
  };
}

/** The keys that an exactly expected body has gained. */
function additions({ assertion }: Expectation, body: ts.ObjectLiteralExpression, file: TestFile): Repairer[] {
  const add = (key: string, code: string): Edit[] => [
    addItem(body, `${keyCode(key, body)}: ${code}`, propertyOf(body, "max_tokens")),
  ];
  const gains = (job: Job, key: string): boolean =>
    (hasKey(body, "model") && file.runsWhole(job)) ||
    file.editsSeen(job, "thinking").some((code) => code.includes(key));
  const setting = (key: string): Repairer => ({
    rule: "thinking",
    what: `\`${key}\``,
    spelling: new RegExp(key),
    change: (job) => (gains(job, key) ? job.settings.get(key) : undefined),
    edits: ({ settings }) => add(key, jsonCode(settings.get(key), body)),
  });
  const system = prompt(({ instruction = "" }) =>
    add("system", assertion.isJest ? "expect.any(String)" : stringCode(instruction.trim(), body)),
  );
  const settings = ADDED_KEYS.filter((key) => !hasKey(body, key)).map(setting);
  return hasKey(body, "system") ? settings : [...settings, system];
}

function strictTool(tool: ts.ObjectLiteralExpression): Repairer {
  const nameOf = (node: ts.Node): string | undefined =>
    ts.isObjectLiteralExpression(node) ? stringOf(valueOfProperty(propertyOf(node, "name"))) : undefined;
  return {
    rule: "strict-tool",
    what: "strict tool",
    spelling: /strict/,
    change: ({ strictTools }) => [...strictTools.keys()].some((it) => nameOf(it) === nameOf(tool)) || undefined,
    edits: () => strictEdits(tool),
  };
}
