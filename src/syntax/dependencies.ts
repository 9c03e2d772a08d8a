/** Which version of a package a file gets, and where that is decided. */
import path from "node:path";
import satisfies from "semver/functions/satisfies.js";
import minVersion from "semver/ranges/min-version.js";
import validRange from "semver/ranges/valid.js";
import { jsoncLibrary, yamlLibrary } from "../files/libraries.js";
import type { Lockfile } from "../files/lockfiles.js";
import { ancestors } from "../files/paths.js";
import type { Workspace } from "../files/workspace.js";
import type { Manifest } from "./packages.js";

/** A range as it is written, without its quotes: in a `package.json`, or in the catalog that one refers to. */
export interface DeclaredRange {
  text: string;
  path: string;
  start: number;
  end: number;
}

export interface Dependency {
  /** The installed version, else the locked one, else the lowest in the range. Undefined for `latest`, `*` and such. */
  version: string | undefined;
  from: "installed" | "lockfile" | "range" | undefined;
  installed: string | undefined;
  /** Left out where the range has since moved past it. */
  locked: string | undefined;
  /** The version by what is checked in alone: the locked one, else the lowest in the range. */
  checkedIn: string | undefined;
  /** The nearest `package.json` that names the package. None for a dependency of a dependency. */
  manifest: Manifest | undefined;
  range: DeclaredRange | undefined;
  lockfile: Lockfile | undefined;
}

const SECTIONS = ["dependencies", "devDependencies", "optionalDependencies", "peerDependencies"] as const;

export function rangeOf(manifest: Manifest, name: string): string | undefined {
  const range: unknown = SECTIONS.map((section) => manifest[section]?.[name]).find((it) => it !== undefined);
  return typeof range === "string" ? range : undefined;
}

function rangeInJson(workspace: Workspace, file: string, keys: string[]): DeclaredRange | undefined {
  const { parseTree, findNodeAtLocation } = jsoncLibrary();
  const tree = parseTree((workspace.text(file) ?? "").replace(/^\uFEFF/, " "));
  const node = tree && findNodeAtLocation(tree, keys);
  if (node?.type !== "string") return undefined;
  return { text: node.value as string, path: file, start: node.offset + 1, end: node.offset + node.length - 1 };
}

function rangeInYaml(workspace: Workspace, file: string, keys: string[]): DeclaredRange | undefined {
  const text = workspace.text(file);
  if (text === undefined) return undefined;
  const { parseDocument, isScalar } = yamlLibrary();
  const node = parseDocument(text).getIn(keys, true);
  if (!isScalar(node) || !node.range) return undefined;
  const quote = node.type === "PLAIN" ? 0 : 1;
  const [start, end] = [node.range[0] + quote, node.range[1] - quote];
  return { text: text.slice(start, end), path: file, start, end };
}

/** pnpm and Yarn keep their catalogs in YAML; Bun keeps them in the workspace's `package.json`. */
function rangeInCatalog(workspace: Workspace, from: string, catalog: string, name: string): DeclaredRange | undefined {
  const named = ["catalogs", catalog || "default", name];
  const places = named[1] === "default" ? [["catalog", name], named] : [named];
  for (const directory of ancestors(path.dirname(from))) {
    const manifest = path.join(directory, "package.json");
    const found = places.flatMap((keys) => [
      rangeInYaml(workspace, path.join(directory, "pnpm-workspace.yaml"), keys),
      rangeInYaml(workspace, path.join(directory, ".yarnrc.yml"), keys),
      rangeInJson(workspace, manifest, keys),
      rangeInJson(workspace, manifest, ["workspaces", ...keys]),
    ]);
    if (found.some(Boolean) || directory === workspace.root) return found.find(Boolean);
  }
  return undefined;
}

function declaredRange(workspace: Workspace, manifest: Manifest, name: string): DeclaredRange | undefined {
  const catalog = /^catalog:(.*)/.exec(rangeOf(manifest, name) ?? "")?.[1];
  if (catalog !== undefined) return rangeInCatalog(workspace, manifest.path, catalog, name);
  const section = SECTIONS.find((it) => manifest[it]?.[name] !== undefined);
  return section && rangeInJson(workspace, manifest.path, [section, name]);
}

/** The range in `^1.2.0`, `npm:other@^1.2.0` or `workspace:^1.2.0`; none in a tag, a path or a URL. */
function semverOf(range: DeclaredRange | undefined): string | undefined {
  return (range && validRange(range.text.replace(/^(?:npm:.+@|workspace:)/, ""))) ?? undefined;
}

function lowestIn(range: string | undefined): string | undefined {
  const lowest = range && minVersion(range)?.version;
  return lowest === "0.0.0" ? undefined : lowest;
}

/** What there is to go by for one file. `manifests` run from the nearest outwards. */
interface Evidence {
  manifests: readonly Manifest[];
  installed: string | undefined;
  lockfilesOf: (directory: string) => Lockfile[];
}

export function dependencyOf(workspace: Workspace, name: string, evidence: Evidence): Dependency {
  const { manifests, installed, lockfilesOf } = evidence;
  const manifest = manifests.find((it) => rangeOf(it, name) !== undefined);
  const range = manifest && declaredRange(workspace, manifest, name);
  const allowed = semverOf(range);
  const asker = manifest ?? manifests[0];
  const directory = asker ? path.dirname(asker.path) : workspace.root;
  const lockfiles = lockfilesOf(directory);
  const locked = lockfiles
    .map((it) => it.versionOf({ name, directory, owner: asker?.name, range: range?.text }))
    .find((version) => version && (!allowed || satisfies(version, allowed, { includePrerelease: true })));
  const sources = [
    ["installed", installed],
    ["lockfile", locked],
    ["range", lowestIn(allowed)],
  ] as const;
  const [from, version] = sources.find(([, known]) => known !== undefined) ?? [];
  return {
    version,
    from,
    installed,
    locked,
    checkedIn: locked ?? lowestIn(allowed),
    manifest,
    range,
    lockfile: lockfiles[0],
  };
}
