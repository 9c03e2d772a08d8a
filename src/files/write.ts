import { randomUUID } from "node:crypto";
import fs from "node:fs";
import { dirname, join } from "node:path";
import { messageOf } from "../model/errors.js";
import type { FileChange } from "../model/result.js";

const TEMPORARY = /^\.tool-migrate-(?:(\d+)\.)?[\da-f-]{36}\.(?:new|old)$/;

/** Both texts, complete on disk beside the file, so that neither going ahead nor going back needs more space. */
interface Staged {
  change: FileChange;
  next: string;
  previous: string;
}

function stage({ change, next, previous }: Staged): void {
  const { mode, uid, gid } = fs.statSync(change.path);
  // A rename would replace a read-only file without complaint, and root passes any access check.
  if ((mode & 0o222) === 0) throw new Error("it is read-only");
  fs.accessSync(change.path, fs.constants.W_OK);
  for (const [path, text] of [
    [next, change.after],
    [previous, change.before],
  ] as const) {
    fs.writeFileSync(path, text, { flag: "wx", mode: 0o600, flush: path === next });
    // Under sudo or in a container, the file must not pass to root.
    if (process.getuid?.() === 0) fs.chownSync(path, uid, gid);
    fs.chmodSync(path, mode);
  }
}

function assertUnchanged({ change }: Staged): void {
  const isSame =
    fs.realpathSync(change.path) === change.path && fs.readFileSync(change.path).equals(Buffer.from(change.before));
  if (!isSame) throw new Error("it changed while tool-migrate was running");
}

/**
 * Writes every change or none. Synchronous, so no signal handler runs in between; the caller must have one for each
 * signal that should wait.
 */
export function writeChanges(changes: readonly FileChange[]): void {
  // A run that is killed half-way must not leave a new model with requests that it rejects. Of the files that
  // move an id, one with many edits is likelier to hold requests too.
  const idsLast = changes.toSorted(
    (a, b) => Number(a.movesId) - Number(b.movesId) || b.splices.length - a.splices.length,
  );
  const staged = idsLast.map((change): Staged => {
    const stem = join(dirname(change.path), `.tool-migrate-${process.pid}.${randomUUID()}`);
    return { change, next: `${stem}.new`, previous: `${stem}.old` };
  });
  const replaced: Staged[] = [];
  const replace = (file: Staged): void => {
    fs.renameSync(file.next, file.change.path);
    replaced.push(file);
  };
  const forEachFile = (step: (file: Staged) => void): void => {
    for (const file of staged) {
      try {
        step(file);
      } catch (error) {
        for (const { previous, change } of replaced.toReversed()) fs.renameSync(previous, change.path);
        throw new Error(`cannot write ${file.change.file}: ${messageOf(error)}. No file was changed.`, {
          cause: error,
        });
      }
    }
  };
  try {
    [stage, assertUnchanged, replace].forEach(forEachFile);
  } finally {
    for (const path of staged.flatMap(({ next, previous }) => [next, previous])) fs.rmSync(path, { force: true });
  }
}

export function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === "EPERM";
  }
}

function isAbandoned(name: string): boolean {
  const match = TEMPORARY.exec(name);
  if (!match) return false;
  // In a container, every run has the same process id.
  const pid = Number(match[1] ?? process.pid);
  return pid === process.pid || !isRunning(pid);
}

/** Removes the temporary files that a killed run left beside any of these files. */
export function removeAbandoned(files: readonly string[]): void {
  for (const directory of new Set(files.map((file) => dirname(file)))) {
    try {
      for (const name of fs.readdirSync(directory).filter(isAbandoned)) fs.rmSync(join(directory, name));
    } catch {
      // git lists files whose directory is gone, and a leftover that stays does no harm.
    }
  }
}
