/** Which version of a package a file runs with, and whether the run may raise it. */
import coerce from "semver/functions/coerce.js";
import { has, inLineOf, isAtLeast, type Since, type Upgrade } from "../../claude/versions/lines.js";
import type { ts } from "../../syntax/compiler.js";
import type { Dependency } from "../../syntax/dependencies.js";
import { sourceOf } from "../../syntax/source.js";
import type { Change } from "../change.js";

/** One version with an optional operator, such as `^1.2.3`. Tags, aliases and unions are not rewritten. */
export const SIMPLE_RANGE = /^(\^|~|>=|=|)\s*v?(\d+(?:\.(?:\d+|x)){0,2}(?:-[\w.]+)?)$/;

/** The version that the migrated code runs with. */
export interface Planned {
  /** Undefined if nothing tells, which counts as the latest. */
  version: string | undefined;
  /** The `raise` that gets it there, if one is needed and allowed. */
  changes: Change[];
}

export function dependencyAt(name: string, at: ts.Node): Dependency {
  const { project, path } = sourceOf(at);
  return project.packages.dependency(name, path);
}

/** A prerelease counts as the release that it leads to. */
function wholeVersion(text: string | undefined): string | undefined {
  return coerce(text)?.version;
}

/** Installed, else locked, else declared. A range that starts above those wins, as the next install goes by it. */
export function versionAt(name: string, at: ts.Node): string | undefined {
  const { version, range } = dependencyAt(name, at);
  const present = wholeVersion(version);
  const declared = wholeVersion(SIMPLE_RANGE.exec(range?.text ?? "")?.[2]);
  return declared && !isAtLeast(present, declared) ? declared : present;
}

function isOverridden(name: string, at: ts.Node): boolean {
  const { project, path } = sourceOf(at);
  return project.packages.manifestsAbove(path).some((manifest) => {
    const { overrides, resolutions, pnpm } = manifest as { overrides?: object; resolutions?: object; pnpm?: object };
    return JSON.stringify([overrides, resolutions, pnpm]).includes(`${name}":`);
  });
}

/** Whoever installs the project chooses a peer's version, and a prerelease fits only the packages of its own day. */
function mayRaise(name: string, at: ts.Node): boolean {
  const { manifest, range, version } = dependencyAt(name, at);
  if (version?.includes("-")) return false;
  if (!range || manifest?.peerDependencies?.[name] !== undefined || isOverridden(name, at)) return false;
  return SIMPLE_RANGE.test(range.text) && sourceOf(at).project.workspace.isWritable(range.path);
}

/** What to raise so that the package is at `since`; undefined if it cannot get there within its line. */
function raising(name: string, since: Since, at: ts.Node): Record<string, string> | undefined {
  const version = versionAt(name, at);
  if (version === undefined || has(version, since)) return {};
  const first = inLineOf(version, since);
  return first !== undefined && mayRaise(name, at) ? { [name]: first } : undefined;
}

/**
 * Raises the package, with its peers, where it lacks `needs` and the run may write its `package.json`.
 * Every request raises a line to the same version, so that their edits agree.
 */
export function planVersion(upgrade: Upgrade, at: ts.Node, needs: Since = upgrade.to): Planned {
  const asItIs = { version: versionAt(upgrade.package, at), changes: [] };
  if (has(asItIs.version, needs)) return asItIs;
  const peers = Object.entries(upgrade.peers ?? {}).filter(([name]) => dependencyAt(name, at).manifest);
  const raises = [[upgrade.package, upgrade.to] as const, ...peers].map(([name, since]) => raising(name, since, at));
  if (!raises.every((raise) => raise !== undefined)) return asItIs;
  const versions = Object.fromEntries(raises.flatMap((raise) => Object.entries(raise)));
  return { version: versions[upgrade.package] ?? asItIs.version, changes: [{ kind: "raise", at, versions }] };
}
