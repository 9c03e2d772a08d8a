import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { entryOf, expectSameBehaviour } from "./behaviour.js";
import { FIXTURES } from "./fixtures.js";
import { migrateTexts } from "./project.js";
import { STYLES } from "./styles.js";

const KIT = fs.readFileSync(path.join(FIXTURES, "kit.ts"), "utf8");

test.each(Object.entries(STYLES))("moves rightly or says why not: %s", async (_, files) => {
  const before = { "kit.ts": KIT, ...files };
  const { after, findings } = await migrateTexts(before);
  await expectSameBehaviour(before, after, entryOf(files) as string, "0.137.0");
  const staysOld = Object.values(after).some((text) => text.includes("claude-sonnet-4-6"));
  if (staysOld) expect(findings.map(({ status }) => status)).toContain("review");
  expect((await migrateTexts(after)).changes, "a second run").toEqual([]);
});
