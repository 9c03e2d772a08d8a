/** What the promise means for a program that can be run. */
import { expect } from "vitest";
import { isForced } from "../support/api-rules.js";
import { load } from "./execute.js";
import type { Texts } from "./project.js";

const EXPORTS_RUN = /^(?:export (?:async function|function|const) |exports\.)run\b/m;

/** The file that exports `run`. */
export function entryOf(files: Texts): string | undefined {
  return Object.keys(files).find((file) => EXPORTS_RUN.test(files[file] ?? ""));
}

export async function expectSameBehaviour(before: Texts, after: Texts, entry: string, sdk?: string): Promise<void> {
  const executeOriginal = await load(before, entry, sdk);
  const original = await executeOriginal();
  expect(original.error).toBeUndefined();
  expect(original.data).toBeDefined();

  const execute = await load(after, entry, sdk);
  const migrated = await execute();
  expect(migrated.rejections).toEqual([]);
  expect(migrated.error).toBeUndefined();
  expect(migrated.warnings).toEqual(original.warnings);
  expect(migrated.data).toEqual(original.data);

  for (const [index, { path, body }] of migrated.requests.entries()) {
    const lostForcing = isForced(original.requests[index]?.body ?? body) && !isForced(body);
    if (!lostForcing || path.endsWith("count_tokens")) continue;
    for (const mishap of ["skip", "refuse", "cut-off"] as const) {
      if (mishap === "skip" && body.output_config?.format) continue;
      const script = [...Array<"answer">(index).fill("answer"), mishap] as const;
      const { error, warnings } = await execute([...script]);
      // Forcing never prevented a refusal, whose reply has no block to read. A skip and a cut-off have new causes.
      const mayBeOld = mishap === "refuse" && error instanceof TypeError;
      if (mayBeOld && String((await executeOriginal([...script])).error) === String(error)) continue;
      // A TypeError would be a crash further on, not a report.
      expect([String(error), ...warnings].join("\n"), `${mishap} on request ${index}`).toMatch(/^(Error: |No .*call)/m);
    }
  }
}
