/**
 * Tests the promise on programs that nobody wrote: each seed rewrites every runnable fixture without changing its
 * meaning, and whatever the migration makes of that, held or moved, must run as before.
 *
 * `GENERATOR_SEEDS=2-9` runs other seeds, and `-t NAME` one fixture. A failure prints the program.
 */
import { expect, test } from "vitest";
import { entryOf, expectSameBehaviour } from "../engine/behaviour.js";
import { load } from "../engine/execute.js";
import { findFixtures, type Fixture } from "../engine/fixtures.js";
import { migrateTexts } from "../engine/project.js";
import { Random } from "./random.js";
import { rewritten, withHazard, type Program } from "./rewrites.js";
import { bodiesIn, parse } from "./sites.js";

const [first = 1, last = first] = (process.env.GENERATOR_SEEDS ?? "1").split("-").map(Number);

/** Options that waive the promise or name files, comments that a rewrite could part from their code, and a `JSON` of its own rule a fixture out. */
function isSuitable({ input, options }: Fixture): boolean {
  const waives =
    options.paths ||
    options.unsafe ||
    options.only ||
    options.skip ||
    /tool-migrate|const JSON\b/.test(Object.values(input).join());
  return !waives && entryOf(input) !== undefined && parse(input, Object.keys(input)).flatMap(bodiesIn).length > 0;
}

const fixtures = findFixtures().filter(isSuitable);

async function outcomeOf({ files, entry }: Program, { around, sdk }: Fixture) {
  const { data, error, rejections, requests } = await (await load({ ...around, ...files }, entry, sdk))();
  return { data, error, rejections, bodies: requests.map(({ body }) => body) };
}

const seeds = Array.from({ length: last - first + 1 }, (_, index) => first + index);

for (const { seed, fixture } of seeds.flatMap((it) => fixtures.map((each) => ({ seed: it, fixture: each })))) {
  const random = new Random(`${fixture.name} ${seed}`);

  test(`seed ${seed}: a rewrite of ${fixture.name} is held or runs as before`, async ({ onTestFailed }) => {
    const { input, around, options, sdk } = fixture;
    const plain = { files: input, entry: entryOf(input) as string, steps: [] };
    const risky = withHazard(plain, random);
    const riskyOutcome = await outcomeOf(risky, fixture);
    const failsToday = riskyOutcome.error !== undefined || riskyOutcome.rejections.length > 0;
    const [start, outcome] = failsToday ? [plain, await outcomeOf(plain, fixture)] : [risky, riskyOutcome];
    const program = rewritten(start, random);
    const before = { ...around, ...program.files };
    const { after } = await migrateTexts(before, options);
    onTestFailed(() => {
      const texts = Object.keys(program.files).map(
        (file) => `--- ${file}\n${before[file]}--- migrated\n${after[file]}`,
      );
      process.stderr.write(`seed ${seed} of ${fixture.name}: ${program.steps.join("; ")}\n${texts.join("")}`);
    });

    expect(await outcomeOf(program, fixture), "the rewrite itself").toEqual(outcome);
    await expectSameBehaviour(before, after, program.entry, sdk);
    expect((await migrateTexts(after, options)).after, "a second run").toEqual(after);
  });
}
