import { spawnSync } from "node:child_process";
import { resolve } from "node:path";
import { UsageError } from "../model/errors.js";

function spawnGit(cwd: string, args: readonly string[]) {
  // A hook's GIT_DIR would make git take `cwd` for the top of the work tree. LC_ALL keeps its messages matchable.
  const env = { ...process.env, GIT_DIR: undefined, GIT_WORK_TREE: undefined, GIT_OPTIONAL_LOCKS: "0", LC_ALL: "C" };
  return spawnSync("git", args, { cwd, env, encoding: "utf8", maxBuffer: Infinity });
}

function outputOf({ error, status, stdout, stderr }: ReturnType<typeof spawnGit>): string {
  if (error) throw error;
  if (status !== 0) throw new UsageError(`git failed: ${stderr.split("\n")[0]}`);
  return stdout;
}

function records(root: string, args: readonly string[]): string[] {
  return outputOf(spawnGit(root, args)).split("\0").slice(0, -1);
}

/** The top of the work tree around `directory`. Undefined outside git, and where git is not installed. */
export function gitRootOf(directory: string): string | undefined {
  const run = spawnGit(directory, ["rev-parse", "--show-toplevel"]);
  if (run.error || run.stderr.includes("not a git repository")) return undefined;
  return outputOf(run).replace(/\n$/, "");
}

/** What git does not ignore, relative to `root`. Only tracked entries have a mode; a nested repository ends in `/`. */
export function gitEntries(root: string): { name: string; mode?: string }[] {
  const args = ["ls-files", "-z", "-t", "--stage", "--cached", "--others", "--exclude-standard", "-x", "node_modules"];
  return records(root, args).map((record) =>
    record.startsWith("?")
      ? { name: record.slice(2) }
      : { name: record.slice(record.indexOf("\t") + 1), mode: record.slice(2, 8) },
  );
}

/** Modified, staged and untracked files, relative to `root`. */
export function uncommittedFiles(root: string): string[] {
  const args = ["status", "--porcelain", "-z", "--no-renames", "--untracked-files=all", "--ignore-submodules"];
  return records(root, args).map((record) => record.slice(3));
}

/** The id of each file's content in the last commit, by its name relative to `root`. */
export function committedBlobs(root: string): Map<string, string> {
  if (spawnGit(root, ["rev-parse", "--verify", "--quiet", "HEAD"]).status !== 0) return new Map();
  const entries = records(root, ["ls-tree", "-r", "-z", "HEAD"]).map((record): [string, string] => {
    const tab = record.indexOf("\t");
    return [record.slice(tab + 1), record.slice(record.lastIndexOf(" ", tab) + 1, tab)];
  });
  return new Map(entries);
}

/** Where a file of this name belongs in the work tree's git directory. */
export function gitPath(root: string, name: string): string {
  return resolve(root, outputOf(spawnGit(root, ["rev-parse", "--git-path", name])).replace(/\n$/, ""));
}

export function isGitIgnored(root: string, path: string): boolean {
  return spawnGit(root, ["check-ignore", "--quiet", "--", path]).status === 0;
}
