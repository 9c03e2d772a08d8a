import { constants } from "node:os";
import { setImmediate } from "node:timers/promises";
import { OwnEdits } from "../files/own-edits.js";
import type { Workspace } from "../files/workspace.js";
import { removeAbandoned, writeChanges } from "../files/write.js";
import { UsageError } from "../model/errors.js";
import { firstFew } from "../model/first-few.js";
import type { FileChange } from "../model/result.js";

const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;
const NAMES_SHOWN = 5;

function refuseUncommitted(own: OwnEdits, changes: readonly FileChange[]): void {
  const files = changes.filter((change) => own.endangersWork(change)).map(({ file }) => file);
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
  const included = [...workspace.sources, ...workspace.configs].filter((path) => workspace.includes(path));
  removeAbandoned([...included, ...changes.map(({ path }) => path)]);
  if (changes.length === 0) return;
  const own = workspace.inGit ? new OwnEdits(workspace.root) : undefined;
  if (own && !force) refuseUncommitted(own, changes);
  own?.record(changes);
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
