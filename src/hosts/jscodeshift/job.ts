/** What passes between jscodeshift's workers and the one process that plans for them all. */

import { renameSync, writeFileSync } from "node:fs";
import type { FileChange, Options } from "../../model/result.js";
import type { Runner } from "./runner.js";

/** jscodeshift's options, which include any that it does not know. */
export interface Flags {
  dry?: boolean;
  silent?: boolean;
  runInBand?: boolean;
  extensions?: string;
  ignorePattern?: string[];
  ignoreConfig?: string[];
  gitignore?: boolean;
  [name: string]: unknown;
}

/** What sets one transform apart. `hints` also prints the findings that are only advice. */
export type Preset = Pick<Options, "keepModel" | "only" | "skip"> & { hints?: boolean };

export interface Job {
  /** A whole run of jscodeshift, whose workers wait for `planFile`; or one file, whose plan goes to stdout. */
  scope: { runner: Runner; planFile: string } | { path: string | undefined; source: string };
  flags: Flags;
  preset: Preset;
  color: boolean;
}

export interface Plan {
  changes: Pick<FileChange, "path" | "before" | "after">[];
  /** The findings and the summary, or the failure. */
  output: string;
  failed: boolean;
}

/** Workers poll for the file, so it must appear whole. */
export function publish(planFile: string, plan: Plan): void {
  writeFileSync(`${planFile}.part`, JSON.stringify(plan));
  renameSync(`${planFile}.part`, planFile);
}
