import path from "node:path";
import type { Options, RuleName } from "../model/result.js";
import type { RuleDocs } from "../model/rule-docs.js";

/** How the run was made. */
export interface ReportContext {
  /** With `write`, reports take the result of `asWritten`; otherwise the engine's own. */
  mode: "write" | "dry-run" | "check";
  version: string;
  /** The git root, if there is one. */
  root: string | undefined;
  cwd: string;
  options: Options;
  reportFiles: readonly string[];
  rules: ReadonlyMap<RuleName, RuleDocs>;
  /** A result's file as it is on disk when the run ends. */
  read: (file: string) => string | undefined;
}

/** A result's file as git and GitHub name it: from the repository root, with forward slashes. */
export function repositoryPath(file: string, { root, cwd }: ReportContext): string {
  return path
    .relative(root ?? cwd, path.resolve(cwd, file))
    .split(path.sep)
    .join("/");
}
