import { RULE_NAMES, type RuleName } from "../model/result.js";
import type { RuleDocs } from "../model/rule-docs.js";
import { contentIndexRule } from "./content-index.js";
import { droppedToolErrorRule } from "./dropped-tool-error.js";
import { fallbackModelRule } from "./fallback-model.js";
import { forcedToolChoiceRule } from "./forced-tool-choice.js";
import { frameworkRule } from "./framework.js";
import { leftoverReferenceRule } from "./leftover-reference.js";
import { missingToolCallRule } from "./missing-tool-call.js";
import { modelRule } from "./model.js";
import { prefillRule } from "./prefill.js";
import type { Rule } from "./rule.js";
import { samplingRule } from "./sampling.js";
import { sdkVersionRule } from "./sdk-version.js";
import { splitToolResultsRule } from "./split-tool-results.js";
import { strictToolRule } from "./strict-tool.js";
import { stringifiedInputRule } from "./stringified-input.js";
import { thinkingRule } from "./thinking.js";
import { tooManyToolsRule } from "./too-many-tools.js";
import { toolDescriptionRule } from "./tool-description.js";
import { toolSchemaRule } from "./tool-schema.js";
import { toolsNotArrayRule } from "./tools-not-array.js";

/** In the order in which they are asked, and in which their changes are placed. */
export const RULES: readonly Rule[] = [
  modelRule,
  prefillRule,
  forcedToolChoiceRule,
  samplingRule,
  thinkingRule,
  missingToolCallRule,
  strictToolRule,
  contentIndexRule,
  stringifiedInputRule,
  sdkVersionRule,
  frameworkRule,
  leftoverReferenceRule,
  toolsNotArrayRule,
  toolSchemaRule,
  toolDescriptionRule,
  tooManyToolsRule,
  splitToolResultsRule,
  droppedToolErrorRule,
  fallbackModelRule,
];

/** In the order of `RULE_NAMES`, which reports refer to by position. */
export const RULE_DOCS: ReadonlyMap<RuleName, RuleDocs> = new Map(
  RULES.toSorted((a, b) => RULE_NAMES.indexOf(a.name) - RULE_NAMES.indexOf(b.name)).map(({ name, docs }) => [
    name,
    docs,
  ]),
);
