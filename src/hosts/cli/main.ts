#!/usr/bin/env node
import { CommanderError } from "commander";
import { createProgram } from "./program.js";
import { errorLine } from "./terminal.js";

function fail(error: unknown): void {
  // Commander has already printed the help or the version.
  if (error instanceof CommanderError && error.exitCode === 0) return;
  process.stderr.write(errorLine(error));
  process.exitCode = 2;
}

// A reader that has seen enough, such as `head`, closes the pipe. The run's own exit code still stands.
process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  if (error.code !== "EPIPE") fail(error);
});
process.stderr.on("error", (error: NodeJS.ErrnoException) => {
  if (error.code !== "EPIPE") process.exitCode = 2;
});

await createProgram((code) => (process.exitCode ??= code))
  .parseAsync()
  .catch(fail);
