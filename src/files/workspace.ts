import type { SkippedFile } from "../model/result.js";

/** The project around the given paths: all of it may be read, only the given paths written. Paths are absolute. */
export interface Workspace {
  readonly cwd: string;
  readonly root: string;
  /** Whether `root` is the top of a git work tree. */
  readonly inGit: boolean;
  /** JavaScript, TypeScript, Vue, Svelte and Astro files that git does not ignore, sorted. */
  readonly sources: readonly string[];
  /** `package.json`, other JSON, YAML, TOML and `.env*` files, without lock files, sorted. */
  readonly configs: readonly string[];
  /** Files that the run wanted and could not use. */
  readonly skipped: readonly SkippedFile[];
  /** The bytes as Latin-1, cached, for searching without decoding. Empty if the file cannot be read. */
  raw(path: string): string;
  /** The text with any byte order mark. Undefined, and skipped, if unreadable, not UTF-8, minified or past a limit. */
  text(path: string): string | undefined;
  /** Whether the file lies within the given paths. */
  includes(path: string): boolean;
  /** Whether it is included, is not generated, and is not reached through a symlink. */
  isWritable(path: string): boolean;
  /** Names the file in the result, once, if it is included. */
  skip(path: string, reason: string): void;
  /** Relative to the working directory, with forward slashes. */
  relative(path: string): string;
}
