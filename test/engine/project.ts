import { migrate, type Options, type Result } from "../../src/hosts/api.js";
import { Sandbox } from "../support/sandbox.js";

export type Texts = Record<string, string>;

/** Migrates the files in a temporary directory. `after` holds all of them, changed or not. */
export async function migrateTexts(files: Texts, options: Options = {}): Promise<Result & { after: Texts }> {
  const result = await migrate({ ...options, cwd: new Sandbox(files).root });
  const changed = Object.fromEntries(result.changes.map(({ file, after }) => [file, after]));
  return { ...result, after: { ...files, ...changed } };
}
