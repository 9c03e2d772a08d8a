import { lstatSync, realpathSync } from "node:fs";
import { createRequire } from "node:module";
import { extname, join, relative, sep } from "node:path";
import { SOURCE_FILE } from "../../files/list.js";
import { isWithin } from "../../files/paths.js";
import type { Flags } from "./job.js";

interface IgnoreFiles {
  add(patterns: string[] | undefined): void;
  addFromFile(files: string | string[] | undefined): void;
  shouldIgnore(name: string): boolean;
}

/** The scripts that jscodeshift will hand to the transform, and the other files that its paths and patterns take in. */
export function visitedBy(packageDirectory: string, paths: readonly string[], flags: Flags): (path: string) => boolean {
  // Its patterns only resemble git's, so its own matcher decides.
  const ignores = createRequire(import.meta.url)(join(packageDirectory, "src/ignoreFiles.js")) as IgnoreFiles;
  ignores.add(flags.ignorePattern);
  ignores.addFromFile(flags.ignoreConfig);
  if (flags.gitignore) ignores.addFromFile(".gitignore");
  const extensions = flags.extensions ? flags.extensions.split(",") : undefined;
  const roots = paths
    .filter((given) => !lstatSync(given).isSymbolicLink())
    .map((given) => ({ given, real: realpathSync.native(given) }));

  const hasWantedType = (path: string): boolean =>
    !SOURCE_FILE.test(path) || (extensions?.includes(extname(path).slice(1)) ?? true);

  return (path) =>
    hasWantedType(path) &&
    roots.some(({ given, real }) => {
      if (!isWithin(real, path)) return false;
      if (real === path) return !ignores.shouldIgnore(given);
      const steps = relative(real, path).split(sep);
      return steps.every((_, index) => !ignores.shouldIgnore(join(given, ...steps.slice(0, index + 1))));
    });
}
