import { existsSync, lstatSync, readFileSync, readdirSync } from "node:fs";
import { join, sep } from "node:path";
import ignore, { type Ignore } from "ignore";
import { messageOf } from "../model/errors.js";
import { gitEntries } from "./git.js";
import type { Project } from "./project.js";

export const SOURCE_FILE = /\.(?:[cm]?[jt]s|[jt]sx|vue|svelte|astro)$/;
const CONFIG_FILE = /(?:\.(?:json[c5]?|ya?ml|toml)|[\\/]\.env[^\\/]*)$/;
const LOCK_FILE = /[\\/](?:package-lock\.json|npm-shrinkwrap\.json|pnpm-lock\.yaml)$/;
export const IN_NODE_MODULES = /(?:^|[\\/])node_modules(?:[\\/]|$)/;
const NESTED_REPOSITORY = "a separate git repository; run tool-migrate inside it";

export interface Listing {
  /** Regular files only. */
  files: string[];
  /** Symlinks to files. Links to directories are not entered. */
  links: string[];
  /** Directories that were not entered, and why. */
  closed: Map<string, string>;
  /** Outside git, what `.gitignore` files left out. */
  ignored: Set<string>;
}

export function isConfigFile(path: string): boolean {
  return CONFIG_FILE.test(path) && !LOCK_FILE.test(path) && !SOURCE_FILE.test(path);
}

function isWanted(path: string): boolean {
  return SOURCE_FILE.test(path) || isConfigFile(path);
}

function listWithGit(root: string, listing: Listing): void {
  // `join` would normalise each of many thousands of paths that git has already normalised.
  const prefix = join(root, sep);
  for (const { name, mode } of gitEntries(root)) {
    if (IN_NODE_MODULES.test(name)) continue;
    const path = prefix + (sep === "/" ? name : name.replaceAll("/", sep));
    if (mode === "160000" || name.endsWith("/")) {
      listing.closed.set(path.replace(/[\\/]$/, ""), NESTED_REPOSITORY);
    } else if (isWanted(path)) {
      const isLink = mode ? mode === "120000" : lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink();
      (isLink ? listing.links : listing.files).push(path);
    }
  }
}

/** The rules of one `.gitignore`, and the way from its directory to the one being listed. */
interface IgnoreFile {
  rules: Ignore;
  prefix: string;
}

function isIgnored(name: string, ignoreFiles: readonly IgnoreFile[]): boolean {
  const verdicts = ignoreFiles.map(({ rules, prefix }) => rules.test(prefix + name));
  return verdicts.findLast(({ ignored, unignored }) => ignored || unignored)?.ignored ?? false;
}

/** Outside git, `.gitignore` files still say what is build output. */
function walk(directory: string, inherited: readonly IgnoreFile[], listing: Listing): void {
  const entries = readdirSync(directory, { withFileTypes: true });
  const ignoreFiles = [...inherited];
  if (entries.some((entry) => entry.name === ".gitignore" && entry.isFile())) {
    const rules = ignore({ ignorecase: false, allowRelativePaths: true });
    ignoreFiles.push({ rules: rules.add(readFileSync(join(directory, ".gitignore"), "utf8")), prefix: "" });
  }
  for (const entry of entries) {
    const { name } = entry;
    const path = join(directory, name);
    if (entry.isDirectory() ? name === "node_modules" || name === ".git" : !isWanted(path)) continue;
    if (isIgnored(entry.isDirectory() ? `${name}/` : name, ignoreFiles)) {
      listing.ignored.add(path);
    } else if (!entry.isDirectory()) {
      if (entry.isFile()) listing.files.push(path);
      else if (entry.isSymbolicLink()) listing.links.push(path);
    } else {
      const below = ignoreFiles.map(({ rules, prefix }) => ({ rules, prefix: `${prefix}${name}/` }));
      try {
        // Its own uncommitted changes could not be checked from here.
        if (existsSync(join(path, ".git"))) listing.closed.set(path, NESTED_REPOSITORY);
        else walk(path, below, listing);
      } catch (error) {
        listing.closed.set(path, `cannot be listed: ${messageOf(error)}`);
      }
    }
  }
}

/** The source and configuration files of the project, without what git ignores and `node_modules`. */
export function listProject({ root, inGit }: Project): Listing {
  const listing: Listing = { files: [], links: [], closed: new Map(), ignored: new Set() };
  if (inGit) listWithGit(root, listing);
  else if (!IN_NODE_MODULES.test(root)) walk(root, [], listing);
  // During a merge conflict git lists a file once for each side.
  return { ...listing, files: [...new Set(listing.files)].sort() };
}
