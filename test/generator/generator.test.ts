/**
 * Tests the promise on programs that nobody wrote: each seed rewrites a runnable fixture without changing its meaning,
 * and whatever the migration makes of that, held or moved, must run as before.
 *
 * `GENERATOR_SEEDS=1000-1999` runs other seeds; a failure prints the program.
 */
import { expect, test } from "vitest";
import { entryOf, expectSameBehaviour } from "../engine/behaviour.js";
import { load } from "../engine/execute.js";
import { findFixtures, type Fixture } from "../engine/fixtures.js";
import { migrateTexts } from "../engine/project.js";
import { Random } from "./random.js";
import { rewritten, withHazard, type Program } from "./rewrites.js";
import { bodiesIn, parse } from "./sites.js";

const [first = 1, last = first] = (process.env.GENERATOR_SEEDS ?? "1-40").split("-").map(Number);

/** Options that waive the promise or name files, and comments that a rewrite could part from their code, rule a fixture out. */
function isSuitable({ input, options }: Fixture): boolean {
  const waives =
    options.paths ||
    options.unsafe ||
    options.only ||
    options.skip ||
    Object.values(input).join().includes("tool-migrate");
  return !waives && entryOf(input) !== undefined && parse(input, Object.keys(input)).flatMap(bodiesIn).length > 0;
}

const fixtures = findFixtures().filter(isSuitable);

async function outcomeOf({ files, entry }: Program, { around, sdk }: Fixture) {
  const { data, error, requests } = await (await load({ ...around, ...files }, entry, sdk))();
  return { data, error, bodies: requests.map(({ body }) => body) };
}

for (let seed = first; seed <= last; seed++) {
  const random = new Random(seed);
  const fixture = random.pick(fixtures) as Fixture;

  test(`seed ${seed}: a rewrite of ${fixture.name} is held or runs as before`, async ({ onTestFailed }) => {
    const { input, around, options, sdk } = fixture;
    const plain = { files: input, entry: entryOf(input) as string, steps: [] };
    const risky = withHazard(plain, random);
    const riskyOutcome = await outcomeOf(risky, fixture);
    const [start, outcome] = riskyOutcome.error ? [plain, await outcomeOf(plain, fixture)] : [risky, riskyOutcome];
    const program = rewritten(start, random);
    const before = { ...around, ...program.files };
    const { after } = await migrateTexts(before, options);
    onTestFailed(() => {
      const texts = Object.keys(program.files).map(
        (file) => `--- ${file}\n${before[file]}--- migrated\n${after[file]}`,
      );
      process.stderr.write(`seed ${seed}: ${program.steps.join("; ")}\n${texts.join("")}`);
    });

    expect(await outcomeOf(program, fixture), "the rewrite itself").toEqual(outcome);
    await expectSameBehaviour(before, after, program.entry, sdk);
    expect((await migrateTexts(after, options)).after, "a second run").toEqual(after);
  });
}
