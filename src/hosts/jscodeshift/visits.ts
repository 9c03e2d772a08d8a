import { lstatSync, realpathSync } from "node:fs";
import { createRequire } from "node:module";
import { extname, join, relative, sep } from "node:path";
import { isWithin } from "../../files/paths.js";
import type { Flags } from "./job.js";

interface IgnoreFiles {
  add(patterns: string[] | undefined): void;
  addFromFile(files: string | string[] | undefined): void;
  shouldIgnore(name: string): boolean;
}

/** Whether jscodeshift will hand a file to the transform. An edit planned for any other file would be lost. */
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

  return (path) =>
    (extensions?.includes(extname(path).slice(1)) ?? true) &&
    roots.some(({ given, real }) => {
      if (!isWithin(real, path)) return false;
      if (real === path) return !ignores.shouldIgnore(given);
      const steps = relative(real, path).split(sep);
      return steps.every((_, index) => !ignores.shouldIgnore(join(given, ...steps.slice(0, index + 1))));
    });
}
