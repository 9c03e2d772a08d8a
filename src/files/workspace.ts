import type { SkippedFile } from "../model/result.js";

/** The project around the given paths: all of it may be read, only the given paths written. Paths are absolute. */
export interface Workspace {
  readonly cwd: string;
  readonly root: string;
  /** Whether `root` is the top of a git work tree. */
  readonly inGit: boolean;
  /** Scripts, components and HTML pages with scripts that git does not ignore, sorted. */
  readonly sources: readonly string[];
  /** Files such as MDX or EJS, which can use the sources but are only searched. */
  readonly templates: readonly string[];
  /** Where each symlink leads. */
  readonly links: ReadonlyMap<string, string>;
  /** `package.json`, other JSON, YAML, TOML and `.env*` files, without lock files, sorted. */
  readonly configs: readonly string[];
  /** Every file that is in neither `sources` nor `configs`, sorted. Some are binary. */
  readonly others: readonly string[];
  /** The `.env*` and `.dev.vars*` files that git ignores, in the root and beside each `package.json`. */
  readonly ignoredEnvFiles: readonly string[];
  /** Files that the run wanted and could not use. */
  readonly skipped: readonly SkippedFile[];
  /** Whether it is one of `sources`. Its extension does not tell. */
  isSource(path: string): boolean;
  /** The bytes as Latin-1, cached, for searching without decoding. Empty if the file cannot be read. */
  raw(path: string): string;
  /** The text with any byte order mark. Undefined, and skipped, if unreadable, not UTF-8, minified or past a limit. */
  text(path: string): string | undefined;
  /** Why a file that exists has no `text`. */
  whyUnread(path: string): string | undefined;
  /** Whether `raw` has the file's content, so that a search which finds nothing means something. */
  isSearchable(path: string): boolean;
  /** Whether git tracks the file. Outside git, whether it is not ignored. */
  isTracked(path: string): boolean;
  /** Whether the file lies within the given paths. */
  includes(path: string): boolean;
  /** Whether it is included, is not generated, and is not reached through a symlink. */
  isWritable(path: string): boolean;
  /** Names the file in the result, once, if it is included. */
  skip(path: string, reason: string): void;
  /** Relative to the working directory, with forward slashes. */
  relative(path: string): string;
}
