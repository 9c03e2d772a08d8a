import { isUtf8 } from "node:buffer";
import { existsSync, realpathSync, statSync } from "node:fs";
import { dirname } from "node:path";
import { UsageError, messageOf } from "../model/errors.js";
import { remember } from "../model/remember.js";
import type { Options, SkippedFile } from "../model/result.js";
import { isGenerated, isMinified, isOwnReport } from "./classify.js";
import { isGitIgnored } from "./git.js";
import { IN_NODE_MODULES, SOURCE_FILE, isConfigFile, listProject, type Listing } from "./list.js";
import { ancestors, relativePath } from "./paths.js";
import { locateProject, type Project } from "./project.js";
import { MAX_FILE_MEGABYTES, readLatin1 } from "./read.js";
import type { Workspace } from "./workspace.js";

const UTF16_MARK = /^(?:\xff\xfe|\xfe\xff)/;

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
    if (!listed.has(path) && statSync(path).isFile()) workspace.skip(path, "not JavaScript or TypeScript");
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

  /** No search can match such a file, so it is named here. Data files are not what the user came for. */
  function unsearchable(path: string, reason: string): undefined {
    if (SOURCE_FILE.test(path)) skip(path, reason);
  }

  const bytes = memoize((path): string | undefined => {
    try {
      const content = readLatin1(path);
      if (content === undefined) return unsearchable(path, `larger than ${MAX_FILE_MEGABYTES} MB`);
      return UTF16_MARK.test(content) ? unsearchable(path, "not UTF-8") : content;
    } catch (error) {
      // git still lists a file that was deleted and not yet staged.
      const { code } = error as NodeJS.ErrnoException;
      return code === "ENOENT" ? undefined : unsearchable(path, `cannot be read (${code ?? messageOf(error)})`);
    }
  });

  const text = memoize((path): string | undefined => {
    const content = bytes(path);
    if (content === undefined) return undefined;
    const encoded = Buffer.from(content, "latin1");
    if (!isUtf8(encoded)) return skip(path, "not UTF-8");
    const decoded = encoded.toString("utf8");
    return SOURCE_FILE.test(path) && isMinified(path, decoded) ? skip(path, "minified") : decoded;
  });

  const files = new Set(listing.files);
  const isWritable = memoize((path): boolean => {
    const content = includes(path) && files.has(path) ? text(path) : undefined;
    return content !== undefined && !isGenerated(relativePath(root, path), content) && realpathSync(path) === path;
  });

  let configs: string[] | undefined;
  const workspace: Workspace = {
    cwd,
    root,
    inGit,
    sources: listing.files.filter((path) => SOURCE_FILE.test(path)),
    get configs() {
      return (configs ??= listing.files.filter((path) => isConfigFile(path) && !isOwnReport(bytes(path) ?? "")));
    },
    skipped,
    raw: (path) => bytes(path) ?? "",
    text,
    includes,
    isWritable,
    skip,
    relative,
  };
  checkGivenPaths(project, listing, workspace);
  for (const [path, reason] of listing.closed) skip(path, reason);
  for (const link of listing.links) {
    const isCovered = existsSync(link) && includes(realpathSync(link));
    if (!isCovered) unsearchable(link, "a symlink to outside the given paths");
  }
  return workspace;
}
