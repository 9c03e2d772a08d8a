import { describe, expect, test } from "vitest";
import type { Dependency } from "../../src/syntax/dependencies.js";
import type { Files } from "../support/sandbox.js";
import { openProject } from "./project.js";

const NAME = "@ai-sdk/anthropic";
const manifest = (range: string): string => JSON.stringify({ name: "web", dependencies: { [NAME]: range } });

function dependencyIn(files: Files): Dependency {
  const { project, sandbox } = openProject({
    "package.json": '{ "workspaces": ["apps/*"] }',
    "apps/web/package.json": manifest("^2.0.1"),
    ...files,
  });
  return project.packages.dependency(NAME, sandbox.path("apps/web/src/a.ts"));
}

/** Each gives `apps/web` 2.0.9, and another package 1.0.0. */
const LOCKFILES: [manager: string, file: string, text: string][] = [
  [
    "npm",
    "package-lock.json",
    JSON.stringify({
      packages: {
        [`node_modules/${NAME}`]: { version: "1.0.0" },
        [`apps/web/node_modules/${NAME}`]: { version: "2.0.9" },
      },
    }),
  ],
  [
    "pnpm",
    "pnpm-lock.yaml",
    `lockfileVersion: '9.0'

importers:

  apps/api:
    dependencies:
      '${NAME}':
        specifier: 1.0.0
        version: 1.0.0(zod@3.25.0)

  apps/web:
    dependencies:
      '${NAME}':
        specifier: ^2.0.1
        version: 2.0.9(zod@3.25.0)

packages:

  '${NAME}@1.0.0':
  '${NAME}@2.0.9':
`,
  ],
  [
    "yarn",
    "yarn.lock",
    `"${NAME}@1.0.0":\n  version "1.0.0"\n\n"${NAME}@^2.0.0", "${NAME}@^2.0.1":\n  version "2.0.9"\n`,
  ],
  [
    "yarn",
    "yarn.lock",
    `"${NAME}@npm:1.0.0":\n  version: 1.0.0\n\n"${NAME}@npm:^2.0.1, ${NAME}@npm:^2.0.5":\n  version: 2.0.9\n`,
  ],
  [
    "bun",
    "bun.lock",
    `{\n  "packages": {\n    "${NAME}": ["${NAME}@1.0.0", ""],\n\n    "web/${NAME}": ["${NAME}@2.0.9", ""],\n  }\n}\n`,
  ],
];

describe.each(LOCKFILES)("%s's %s", (manager, file, text) => {
  test.each(["\n", "\r\n"])("gives the version of the package that asks, with %j between lines", (eol) => {
    const dependency = dependencyIn({ [file]: text.replaceAll("\n", eol) });
    expect(dependency).toMatchObject({ version: "2.0.9", from: "lockfile", lockfile: { manager } });
  });

  test("does not count once the range has moved past it", () => {
    const dependency = dependencyIn({ [file]: text, "apps/web/package.json": manifest("^2.1.0") });
    expect(dependency).toMatchObject({ version: "2.1.0", from: "range", locked: undefined });
  });

  test("yields to the installed version", () => {
    const dependency = dependencyIn({ [file]: text, [`node_modules/${NAME}/package.json`]: '{ "version": "2.0.3" }' });
    expect(dependency).toMatchObject({ version: "2.0.3", from: "installed", locked: "2.0.9" });
  });
});

test.each([
  ["~2.3", "2.3.0"],
  [">=1.2.0 <3", "1.2.0"],
  ["npm:other2@^4.1.0", "4.1.0"],
  ["latest", undefined],
  ["*", undefined],
  ["github:me/fork2#v3", undefined],
])("the range %s starts at %s", (range, version) => {
  expect(dependencyIn({ "apps/web/package.json": manifest(range) }).version).toBe(version);
});

test("a lock file that does not parse leaves the range", () => {
  expect(dependencyIn({ "package-lock.json": "<<<<<<< HEAD" })).toMatchObject({ version: "2.0.1", from: "range" });
});

test.each([
  ["catalog:", "pnpm-workspace.yaml", `catalog:\n  '${NAME}': ^2.0.4 # why\n`],
  ["catalog:ai", "pnpm-workspace.yaml", `catalogs:\n  ai:\n    '${NAME}': "^2.0.4"\n`],
  ["catalog:", "package.json", `\uFEFF{ "workspaces": { "catalog": { "${NAME}": "^2.0.4" } } }`],
])("%s leads to the range in %s", (reference, file, text) => {
  const { version, range } = dependencyIn({ "apps/web/package.json": manifest(reference), [file]: text });
  expect(version).toBe("2.0.4");
  expect(range?.path.endsWith(file)).toBe(true);
  expect(text.slice(range?.start, range?.end)).toBe("^2.0.4");
});
