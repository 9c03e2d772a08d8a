import { existsSync, realpathSync, statSync } from "node:fs";
import { basename, dirname } from "node:path";
import { UsageError } from "../model/errors.js";
import { remember } from "../model/remember.js";
import type { Options, SkippedFile } from "../model/result.js";
import { hasScriptShebang, isGenerated, whyBuilt, isOwnReport } from "./classify.js";
import { isGitIgnored } from "./git.js";
import {
  IN_NODE_MODULES,
  NO_EXTENSION,
  PAGE,
  SOURCE_FILE,
  TEMPLATE_FILE,
  ignoredEnvFilesIn,
  isConfigFile,
  listProject,
  type Listing,
} from "./list.js";
import { ancestors, relativePath } from "./paths.js";
import { locateProject, type Project } from "./project.js";
import { decode, readContent, readStart } from "./read.js";
import type { Workspace } from "./workspace.js";

function memoize<T>(compute: (path: string) => T): (path: string) => T {
  const cache = new Map<string, T>();
  return (path) => remember(cache, path, () => compute(path));
}

/** Why a given path holds nothing that was listed, if the user would not expect that. */
function whyLeftOut({ root, inGit, cwd }: Project, listing: Listing, path: string): string | undefined {
  if (IN_NODE_MODULES.test(inGit ? relativePath(root, path) : path)) return "inside node_modules";
  const closed = ancestors(path).find((directory) => listing.closed.has(directory));
  if (closed) return listing.closed.get(closed);
  if (inGit && isGitIgnored(root, path)) return `ignored by the git repository at ${relativePath(cwd, root)}`;
  if (ancestors(path).some((above) => listing.ignored.has(above))) return "ignored by a .gitignore file";
  return undefined;
}

/** A run over nothing but ignored paths is refused, since its silence would read as a clean result. */
function checkGivenPaths(project: Project, listing: Listing, workspace: Workspace): void {
  const listed = new Set<string>();
  for (const file of [...listing.files, ...listing.links]) {
    for (let path = file; !listed.has(path); path = dirname(path)) listed.add(path);
  }
  const leftOut = project.given.flatMap((path) => {
    const reason = listed.has(path) ? undefined : whyLeftOut(project, listing, path);
    return reason ? [{ path, reason }] : [];
  });
  const [first] = leftOut;
  if (first && leftOut.length === project.given.length) {
    throw new UsageError(`nothing to migrate: ${JSON.stringify(workspace.relative(first.path))} is ${first.reason}.`);
  }
  for (const { path, reason } of leftOut) workspace.skip(path, reason);
  for (const path of project.given) {
    const isUsed = workspace.isSource(path) || SOURCE_FILE.test(path) || isConfigFile(path);
    if (!isUsed && statSync(path).isFile()) workspace.skip(path, "not JavaScript or TypeScript");
  }
}

/** `accepts` narrows the given paths to some of their files. */
export function openWorkspace(
  options: Pick<Options, "cwd" | "paths">,
  accepts: (path: string) => boolean = () => true,
): Workspace {
  const project = locateProject(options.cwd ?? process.cwd(), options.paths ?? []);
  const { cwd, root, inGit } = project;
  const listing = listProject(project);
  const given = new Set(project.given);
  const skipped: SkippedFile[] = [];
  const named = new Set<string>();

  const relative = (path: string): string => relativePath(cwd, path);
  const isGiven: (path: string) => boolean = memoize(
    (path) => given.has(path) || (dirname(path) !== path && isGiven(dirname(path))),
  );
  const includes = memoize((path) => isGiven(path) && accepts(path));

  function skip(path: string, reason: string): undefined {
    if (!includes(path) || named.has(path)) return;
    named.add(path);
    skipped.push({ file: relative(path), reason });
  }

  const isCode = (path: string): boolean =>
    SOURCE_FILE.test(path) || (NO_EXTENSION.test(path) && hasScriptShebang(readStart(path)));
  const content = memoize((path) => readContent(path, isCode(path)));
  const raw = (path: string): string => content(path).raw ?? "";

  const text = memoize((path): string | undefined => {
    const reason = whyUnread(path);
    if (reason === undefined) return content(path).raw === undefined ? undefined : decode(raw(path));
    // Data files are not what the user came for.
    return isCode(path) ? skip(path, reason) : undefined;
  });
  const whyUnread = memoize((path) => content(path).flaw ?? (isCode(path) ? whyBuilt(path, raw(path)) : undefined));

  const isOwnPage = (path: string): boolean => PAGE.test(path) && isOwnReport(raw(path));

  function isSource(path: string): boolean {
    return PAGE.test(path) ? /<script\b/i.test(raw(path)) && !isOwnPage(path) : isCode(path);
  }

  const sources = new Set(listing.files.filter(isSource));
  const files = new Set(listing.files);
  const isWritable = memoize((path): boolean => {
    const code = includes(path) && files.has(path) ? text(path) : undefined;
    return code !== undefined && !isGenerated(relativePath(root, path), code) && realpathSync(path) === path;
  });

  let others: string[] | undefined;
  let configs: string[] | undefined;
  const workspace: Workspace = {
    cwd,
    root,
    inGit,
    sources: [...sources],
    templates: listing.files.filter((path) => TEMPLATE_FILE.test(path)),
    links: new Map(listing.links.filter((link) => existsSync(link)).map((link) => [link, realpathSync(link)])),
    get configs() {
      return (configs ??= listing.files.filter((path) => isConfigFile(path) && !isOwnReport(raw(path))));
    },
    get others() {
      return (others ??= listing.files.filter((path) => !sources.has(path) && !isConfigFile(path) && !isOwnPage(path)));
    },
    get ignoredEnvFiles() {
      const packages = listing.files.filter((path) => basename(path) === "package.json").map(dirname);
      return ignoredEnvFilesIn(new Set([root, ...packages]), files);
    },
    skipped,
    isTracked: (path) => files.has(path) && !listing.untracked.has(path),
    isSource: (path) => sources.has(path),
    raw,
    text,
    whyUnread,
    isSearchable: (path) => content(path).raw !== undefined || content(path).flaw === undefined,
    includes,
    isWritable,
    skip,
    relative,
  };
  checkGivenPaths(project, listing, workspace);
  for (const [path, reason] of listing.closed) skip(path, reason);
  for (const link of listing.links) {
    const target = workspace.links.get(link);
    if (SOURCE_FILE.test(link) && !(target && includes(target))) skip(link, "a symlink to outside the given paths");
  }
  return workspace;
}
