import { expect, test } from "vitest";
import { runNode } from "../support/node-process.js";
import { entryOf, expectSameBehaviour } from "./behaviour.js";
import { FIXTURES, findFixtures, readRecord, recordOf, writeRecord } from "./fixtures.js";
import { migrateTexts } from "./project.js";

for (const fixture of findFixtures()) {
  test(`${fixture.name} migrates as recorded`, async () => {
    const { input, around, options, sdk } = fixture;
    const before = { ...around, ...input };
    const result = await migrateTexts(before, options);
    const record = recordOf(fixture, result);
    if (process.env.UPDATE_FIXTURES) writeRecord(fixture, record);
    else expect(record).toEqual(readRecord(fixture));
    expect(result.skipped).toEqual([]);
    expect(result.after).toMatchObject(around);

    expect((await migrateTexts(result.after, options)).after, "a second run").toEqual(result.after);

    const entry = entryOf(input);
    if (entry) await expectSameBehaviour(before, result.after, entry, sdk);
  });
}

test("the outputs type-check against the installed SDK", async () => {
  const { code, stdout } = await runNode(["node_modules/typescript/bin/tsc", "-p", FIXTURES]);
  expect({ code, stdout }).toEqual({ code: 0, stdout: "" });
});
