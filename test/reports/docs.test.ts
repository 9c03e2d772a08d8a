import { spawnSync } from "node:child_process";
import path from "node:path";
import { expect, it } from "vitest";
import { renderRulePage } from "../../src/reports/explain.js";
import { RULE_NAMES } from "../../src/model/result.js";
import { context } from "./results.js";

it("has current pages for the rules and the models", () => {
  const script = path.join(import.meta.dirname, "../../scripts/docs.mjs");
  const run = spawnSync(process.execPath, [script, "--check"], { encoding: "utf8" });
  expect(run).toMatchObject({ stderr: "", status: 0 });
});

it.each(RULE_NAMES)("explains %s, with an example and the comment that silences it", (rule) => {
  const page = renderRulePage(rule, context().rules.get(rule));
  expect(page).toMatch(new RegExp(`^${rule}\n.*\nWhy\n.*\nWhat it does\n.*\nWhat to do\n.*\n  [-+] `, "s"));
  expect(page).toContain(`// tool-migrate-ignore ${rule}: reason`);
});
