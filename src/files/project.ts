import { existsSync, readFileSync, readdirSync, realpathSync, statSync } from "node:fs";
import { basename, dirname, join, relative, resolve } from "node:path";
import { UsageError } from "../model/errors.js";
import { nearest, unknown } from "../model/suggest.js";
import { gitRootOf } from "./git.js";
import { ancestors, isWithin, relativePath } from "./paths.js";

/** Where a run takes place. Paths are absolute, with the symlinks in their directories resolved. */
export interface Project {
  cwd: string;
  root: string;
  inGit: boolean;
  given: string[];
}

function isDirectory(path: string): boolean {
  return existsSync(path) && statSync(path).isDirectory();
}

function suggestPath(cwd: string, path: string): string | undefined {
  const parent = ancestors(path).find(isDirectory);
  if (parent === undefined) return undefined;
  const [missing = "", ...rest] = relative(parent, path).split(/[\\/]/);
  const name = nearest(missing, readdirSync(parent));
  const guess = name && join(parent, name, ...rest);
  return guess && existsSync(guess) ? relativePath(cwd, guess) : undefined;
}

function resolveGiven(cwd: string, given: string): string {
  const path = resolve(cwd, given);
  if (given === "" || !existsSync(path)) {
    throw new UsageError(unknown("path", given, suggestPath(cwd, path), "There is no such file or directory."));
  }
  // A link to a file stays a link: a shell glob can name one that leads out of the project.
  return isDirectory(path) ? realpathSync.native(path) : join(realpathSync.native(dirname(path)), basename(path));
}

function isWorkspaceRoot(directory: string): boolean {
  const manifest = join(directory, "package.json");
  return (
    existsSync(join(directory, "pnpm-workspace.yaml")) ||
    (existsSync(manifest) && /"workspaces"\s*:/.test(readFileSync(manifest, "utf8")))
  );
}

function packageRootOf(directory: string): string {
  const above = ancestors(directory);
  return above.find(isWorkspaceRoot) ?? above.find((dir) => existsSync(join(dir, "package.json"))) ?? directory;
}

export function locateProject(workingDirectory: string, paths: readonly string[]): Project {
  if (!isDirectory(workingDirectory)) throw new UsageError(unknown("directory", workingDirectory, undefined));
  const cwd = realpathSync.native(workingDirectory);
  const given = (paths.length > 0 ? paths : ["."]).map((path) => resolveGiven(cwd, path));
  const common = ancestors(given[0] ?? cwd).find((dir) => isDirectory(dir) && given.every((p) => isWithin(dir, p)));
  if (common === undefined) throw new UsageError("the paths are on different drives. Run once for each.");
  const gitRoot = gitRootOf(common);
  return { cwd, given, inGit: gitRoot !== undefined, root: gitRoot ? resolve(gitRoot) : packageRootOf(common) };
}
