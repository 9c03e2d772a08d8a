import type { RuleName } from "../../model/result.js";
import { renderRulePage } from "../../reports/explain.js";
import { CATALOG } from "../../rules/catalog.js";
import { screenOf } from "./terminal.js";

export function runExplain(rule: RuleName): void {
  process.stdout.write(renderRulePage(rule, CATALOG[rule], screenOf(process.stdout)));
}
