/** A package keeps several release lines going, so a feature arrives once in each. */
import gte from "semver/functions/gte.js";
import satisfies from "semver/functions/satisfies.js";
import { remember } from "../../model/remember.js";

/** The first version of each line that has a feature, oldest line first. Later lines have it from the start. */
export type Since = readonly [string, ...string[]];

/** What to raise a package to, and what that version needs beside it. */
export interface Upgrade {
  package: string;
  to: Since;
  /** For each peer, the lowest version of each line that is accepted. */
  peers?: Readonly<Record<string, Since>>;
}

/** Every request asks about the same few versions. */
const comparisons = new Map<string, boolean>();

/** An unknown version is taken to be the latest. */
export function isAtLeast(version: string | undefined, first: string): boolean {
  return version === undefined || remember(comparisons, `${version} ${first}`, () => gte(version, first));
}

/** The member of `since` that `version` can be raised to without a breaking change, or has already passed. */
export function inLineOf(version: string, since: Since): string | undefined {
  const sharesLine = (first: string): boolean => satisfies(first, `^${version}`) || satisfies(version, `^${first}`);
  return since.find((first) => remember(comparisons, `${version} ^${first}`, () => sharesLine(first)));
}

export function has(version: string | undefined, since: Since): boolean {
  return version === undefined || isAtLeast(version, inLineOf(version, since) ?? (since.at(-1) as string));
}
