import type { RuleName } from "../../model/result.js";
import { renderRulePage } from "../../reports/explain.js";
import { RULE_DOCS } from "../../rules/index.js";
import { screenOf } from "./terminal.js";

export function runExplain(rule: RuleName): void {
  const docs = RULE_DOCS.get(rule);
  if (docs) process.stdout.write(renderRulePage(rule, docs, screenOf(process.stdout)));
}
