/** Runs in each of jscodeshift's workers, as CommonJS. No worker returns a file before the whole run is written. */

import { execFileSync, spawn } from "node:child_process";
import { createHash } from "node:crypto";
import fs from "node:fs";
import { tmpdir } from "node:os";
import { basename, dirname, join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { inspect } from "node:util";
import { errorLine, screenOf } from "../cli/terminal.js";
import { publish, type Flags, type Job, type Plan, type Preset } from "./job.js";
import { findRunner, type Runner } from "./runner.js";

type File = { path: string; source: string };
type Transform = (file: File, api: unknown, flags?: Flags) => Promise<string | Buffer | undefined> | string;
type Changes = Map<string, Plan["changes"][number]>;

/** Of all workers, only the first makes the directory. */
function claim(directory: string): boolean {
  if (fs.mkdirSync(directory, { recursive: true, mode: 0o700 }) !== undefined) return true;
  const owner = process.getuid?.();
  if (owner !== undefined && fs.lstatSync(directory).uid !== owner)
    throw new Error(`${directory} belongs to another user`);
  return false;
}

const PLANNER = join(__dirname, "planner.js");

function startPlanner(job: Job, planFile: string): void {
  const planner = spawn(process.execPath, [PLANNER], {
    detached: true,
    windowsHide: true,
    stdio: ["pipe", "ignore", "ignore"],
  });
  const fail = (): void => {
    if (fs.existsSync(planFile)) return;
    publish(planFile, { changes: [], output: errorLine("the planning process ended early."), failed: true });
  };
  planner.on("error", fail).on("exit", fail).unref();
  planner.stdin.on("error", fail).end(JSON.stringify(job));
}

/** jscodeshift prints an error's stack, which says nothing to the user. */
function plainError(message: string): Error {
  return Object.assign(new Error(message.trimEnd()), { stack: "" });
}

/** With no list of the other files, only this one may change: a request that needs another one is held. */
function migrateAlone({ path, source }: File, preset: Preset, flags: Flags): string {
  const job: Job = { scope: { path, source }, flags, preset, color: false };
  const answer = execFileSync(process.execPath, [PLANNER], {
    input: JSON.stringify(job),
    encoding: "utf8",
    maxBuffer: Infinity,
  });
  const { changes, output, failed } = JSON.parse(answer) as Plan;
  if (failed) throw plainError(output);
  if (changes.length > 0 && !flags.silent) process.stderr.write(output);
  return changes[0]?.after ?? source;
}

async function sharedChanges(runner: Runner, preset: Preset, flags: Flags): Promise<Changes> {
  const run = createHash("sha256")
    .update(JSON.stringify([runner, process.cwd()]))
    .digest("hex");
  const planFile = join(tmpdir(), `tool-migrate-${run.slice(0, 16)}`, "plan.json");
  const isFirst = claim(dirname(planFile));
  if (isFirst)
    startPlanner({ scope: { runner, planFile }, flags, preset, color: screenOf(process.stderr).color }, planFile);
  while (!fs.existsSync(planFile)) await setTimeout(10);
  const { changes, output, failed } = JSON.parse(fs.readFileSync(planFile, "utf8")) as Plan;
  if (isFirst && failed) throw new Error(output);
  if (isFirst && !flags.silent) process.stderr.write(output);
  return new Map(changes.map((change) => [change.path, change]));
}

/** jscodeshift reads some files only after the write, and would count an equal string as unmodified. */
function countedAsChanged(text: string): Buffer {
  return Object.assign(Buffer.from(text), { [inspect.custom]: () => text });
}

export function createTransform(preset: Preset): Transform {
  let changes: Promise<Changes> | undefined;
  let runner: Runner | undefined;
  const inRun = async ({ path, source }: File, run: Runner, flags: Flags): Promise<string | Buffer | undefined> => {
    if (!changes) {
      const pending = sharedChanges(run, preset, flags);
      // A failure is told for one file, not for thousands.
      changes = pending.catch(() => new Map());
      await pending.catch((error: Error) => Promise.reject(plainError(error.message)));
    }
    const change = (await changes).get(join(fs.realpathSync.native(dirname(path)), basename(path)));
    if (!change) return undefined;
    if (source === change.after) return countedAsChanged(source);
    if (source !== change.before) throw plainError("it changed while tool-migrate was running");
    return change.after;
  };
  return (file, _api, flags = {}) => {
    try {
      runner ??= findRunner(flags.runInBand ?? false);
    } catch (error) {
      throw plainError(errorLine(error));
    }
    return runner ? inRun(file, runner, flags) : migrateAlone(file, preset, flags);
  };
}
