import { existsSync, lstatSync, readFileSync, readdirSync } from "node:fs";
import { join, sep } from "node:path";
import ignore, { type Ignore } from "ignore";
import { messageOf } from "../model/errors.js";
import { gitEntries } from "./git.js";
import type { Project } from "./project.js";

export const SOURCE_FILE = /\.(?:[cm]?[jt]s|[jt]sx|vue|svelte|astro|html?)$/;
export const PAGE = /\.html?$/;
/** Code that is not parsed, but can import or call the project's. */
export const TEMPLATE_FILE = /\.(?:mdx|svx|ejs|hbs|handlebars|njk|liquid|pug|marko|g[jt]s|coffee|civet)$/;
/** It may be a script that names its interpreter. */
export const NO_EXTENSION = /[\\/][^\\/.]+$/;
const CONFIG_FILE = /(?:\.(?:json[c5]?|ya?ml|toml)|[\\/]\.env[^\\/]*)$/;
const LOCK_FILE = /[\\/](?:package-lock\.json|npm-shrinkwrap\.json|pnpm-lock\.yaml)$/;
export const IN_NODE_MODULES = /(?:^|[\\/])node_modules(?:[\\/]|$)/;
/** What a framework or a coverage report copies from the sources. It is made anew, even where it was committed. */
const TOOL_OUTPUT =
  /[\\/](?:\.(?:nuxt|next|svelte-kit|output|turbo|wrangler|parcel-cache)[\\/]|\.vercel[\\/]output[\\/]|coverage[\\/].*\.[cm]?[jt]sx?\.html$)/;
const NESTED_REPOSITORY = "a separate git repository; run tool-migrate inside it";

export interface Listing {
  /** Regular files only. */
  files: string[];
  /** Symlinks. Links to directories are not entered. */
  links: string[];
  /** In git, the files that it does not track yet. */
  untracked: Set<string>;
  /** Directories that were not entered, and why. */
  closed: Map<string, string>;
  /** Outside git, what `.gitignore` files left out. */
  ignored: Set<string>;
}

export function isConfigFile(path: string): boolean {
  return CONFIG_FILE.test(path) && !LOCK_FILE.test(path) && !SOURCE_FILE.test(path);
}

function listWithGit(root: string, listing: Listing): void {
  // `join` would normalise each of many thousands of paths that git has already normalised.
  const prefix = join(root, sep);
  for (const { name, mode } of gitEntries(root)) {
    if (IN_NODE_MODULES.test(name)) continue;
    const path = prefix + (sep === "/" ? name : name.replaceAll("/", sep));
    if (mode === "160000" || name.endsWith("/")) {
      listing.closed.set(path.replace(/[\\/]$/, ""), NESTED_REPOSITORY);
    } else {
      const isLink = mode ? mode === "120000" : lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink();
      (isLink ? listing.links : listing.files).push(path);
      if (!mode) listing.untracked.add(path);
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
    if (name === "node_modules" || name === ".git") continue;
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

/** The files of the project, without what git ignores, `node_modules` and the output of tools. */
export function listProject({ root, inGit }: Project): Listing {
  const listing: Listing = { files: [], links: [], untracked: new Set(), closed: new Map(), ignored: new Set() };
  if (inGit) listWithGit(root, listing);
  else if (!IN_NODE_MODULES.test(root)) walk(root, [], listing);
  // During a merge conflict git lists a file once for each side.
  return {
    ...listing,
    files: [...new Set(listing.files)].filter((path) => !TOOL_OUTPUT.test(path.slice(root.length))).sort(),
  };
}

/** The files of secrets that lie in `directories` and were left out of the listing. */
export function ignoredEnvFilesIn(directories: Iterable<string>, listed: ReadonlySet<string>): string[] {
  return [...directories].flatMap((directory) =>
    (existsSync(directory) ? readdirSync(directory, { withFileTypes: true }) : [])
      .filter((entry) => entry.isFile() && /^\.(?:env|dev\.vars)/.test(entry.name))
      .map(({ name }) => join(directory, name))
      .filter((path) => !listed.has(path)),
  );
}
