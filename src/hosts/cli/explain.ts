import type { RuleName } from "../../model/result.js";
import { renderRulePage } from "../../reports/explain.js";
import { screenOf } from "./terminal.js";

export async function runExplain(rule: RuleName): Promise<void> {
  const { RULE_DOCS } = await import("../../plan/analysis.js");
  const docs = RULE_DOCS.get(rule);
  if (docs) process.stdout.write(renderRulePage(rule, docs, screenOf(process.stdout)));
}
