/** jscodeshift shows a transform one file at a time. What it was given is known only from its own command line. */

import { execFileSync } from "node:child_process";
import { existsSync, readFileSync, realpathSync } from "node:fs";
import { basename, dirname } from "node:path";
import { UsageError } from "../../model/errors.js";

/** jscodeshift's main process. */
export interface Runner {
  pid: number;
  /** Tells this run from an earlier one with the same process id, as is usual in containers. */
  startedAt: string;
  argv: string[];
}

/** jscodeshift's options that take no value. Any other takes the next argument, unless that is an option. */
const FLAG = /^(?:-[dps]|--no-.*|--(?:dry|print|silent|babel|gitignore|run-in-band|fail-on-error))$|=/;

const SCRIPT = /^jscodeshift(?:\.js|\.sh)?$/;

/** Undefined when a program calls the transform, through jscodeshift's `Runner` or its test utilities. */
export function findRunner(inBand: boolean): Runner | undefined {
  const isWorker = basename(process.argv[1] ?? "") === "Worker.js";
  const runner = mainProcess(inBand || !isWorker);
  return runner.argv.some((arg) => SCRIPT.test(basename(arg))) && !runner.argv.includes("--stdin") ? runner : undefined;
}

function mainProcess(inBand: boolean): Runner {
  if (inBand) return { pid: process.pid, startedAt: String(performance.timeOrigin), argv: process.argv };
  const pid = process.ppid;
  if (process.platform === "win32") throw new UsageError("on Windows, pass --run-in-band to jscodeshift.");
  if (process.platform === "linux") {
    const fieldsAfterName = readFileSync(`/proc/${pid}/stat`, "utf8")
      .replace(/^.*\) /s, "")
      .split(" ");
    const argv = readFileSync(`/proc/${pid}/cmdline`, "utf8").split("\0").slice(0, -1);
    // The start time is field 22 of `stat`, and the name is field 2.
    return { pid, startedAt: fieldsAfterName[19] ?? "", argv };
  }
  const ps = (column: string): string =>
    execFileSync("ps", ["-ww", "-o", `${column}=`, "-p", String(pid)], { encoding: "utf8" }).trim();
  return { pid, startedAt: ps("lstart"), argv: ps("args").split(" ") };
}

/** The paths on the command line, and the directory that jscodeshift is installed in. */
export function readCommandLine(argv: readonly string[]): { paths: string[]; packageDirectory: string } {
  const at = argv.findIndex((arg) => SCRIPT.test(basename(arg)));
  const script = argv[at] ?? "";
  const args = argv.slice(at + 1);
  const paths = args.filter((arg, index) => {
    const before = args[index - 1] ?? "";
    return !arg.startsWith("-") && (!before.startsWith("-") || FLAG.test(before));
  });
  // `ps` does not say which spaces separate arguments.
  const missing = [script, ...paths].find((path) => !existsSync(path));
  if (missing !== undefined) {
    throw new UsageError(`cannot find ${JSON.stringify(missing)}. If a path has a space, pass --run-in-band.`);
  }
  return { paths, packageDirectory: dirname(dirname(realpathSync(script))) };
}
