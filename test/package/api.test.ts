import { expect, test } from "vitest";
import { UsageError, migrate, type Options } from "../../src/hosts/api.js";
import { APP, Sandbox } from "../support/sandbox.js";

test("returns the changes and writes nothing", async () => {
  const box = new Sandbox(APP);
  const { changes, requests } = await migrate({ cwd: box.root, paths: ["src"] });
  expect(changes.map(({ file }) => file).sort()).toEqual(Object.keys(APP));
  expect(new Set(changes.map(({ group }) => group)).size).toBe(1);
  expect(requests).toMatchObject([{ state: "migrated", from: "claude-sonnet-4-6", to: "claude-sonnet-5-5" }]);
  expect(box.snapshot()).toEqual(APP);
});

test.each([
  ["src", "must be an object"],
  [{ keepmodel: true }, 'Did you mean "keepModel"?'],
  [{ paths: "src" }, '"paths" must be a list of strings'],
  [{ unsafe: "no" }, '"unsafe" must be a boolean'],
  [{ skip: ["models"] }, 'Did you mean "model"?'],
  [{ to: "claude-opus-55" }, 'Did you mean "claude-opus-5-5"?'],
  [{ bedrockProfile: "us." }, "The profiles are global, us, eu"],
  [{ paths: ["no-such-path"] }, "unknown path"],
  [{ cwd: "no-such-path" }, "unknown directory"],
])("rejects %j", async (options, message) => {
  const attempt = migrate(options as Options);
  await expect(attempt).rejects.toBeInstanceOf(UsageError);
  await expect(attempt).rejects.toThrow(message);
});
