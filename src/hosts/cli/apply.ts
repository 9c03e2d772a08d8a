import { constants } from "node:os";
import { setImmediate } from "node:timers/promises";
import { UsageError } from "../../model/errors.js";
import { uncommittedFiles } from "../../files/git.js";
import { relativePath } from "../../files/paths.js";
import type { Workspace } from "../../files/workspace.js";
import { writeChanges } from "../../files/write.js";
import { firstFew } from "../../model/first-few.js";
import type { FileChange } from "../../model/result.js";

const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;
const NAMES_SHOWN = 5;

function refuseUncommitted(root: string, changes: readonly FileChange[]): void {
  const uncommitted = new Set(uncommittedFiles(root));
  const files = changes.filter(({ path }) => uncommitted.has(relativePath(root, path))).map(({ file }) => file);
  if (files.length === 0) return;
  const names = firstFew(files, NAMES_SHOWN);
  throw new UsageError(`uncommitted changes in ${names}. Commit or stash them, or pass --force. No file was changed.`);
}

/** Writes all changes or none. A signal that comes meanwhile ends the run afterwards. */
export async function applyChanges(
  workspace: Workspace,
  changes: readonly FileChange[],
  force: boolean,
): Promise<void> {
  if (changes.length === 0) return;
  if (workspace.inGit && !force) refuseUncommitted(workspace.root, changes);
  const stop = (signal: NodeJS.Signals): never => {
    process.stderr.write("tool-migrate: interrupted after every change was written.\n");
    process.exit(128 + constants.signals[signal]);
  };
  for (const signal of SIGNALS) process.on(signal, stop);
  try {
    writeChanges(changes);
    // Signals are delivered when the event loop polls, which it is sure to have done between two immediates.
    await setImmediate();
    await setImmediate();
  } finally {
    for (const signal of SIGNALS) process.off(signal, stop);
  }
}
