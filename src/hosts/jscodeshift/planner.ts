/** A process of its own, out of the reach of jscodeshift's Babel hook: plans one run, writes it, and tidies up. */

import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, dirname, join } from "node:path";
import { json } from "node:stream/consumers";
import { setTimeout } from "node:timers/promises";
import { SOURCE_FILE } from "../../files/list.js";
import { openWorkspace } from "../../files/open.js";
import type { Workspace } from "../../files/workspace.js";
import { isRunning } from "../../files/write.js";
import { UsageError } from "../../model/errors.js";
import type { Options } from "../../model/result.js";
import { asWritten } from "../../reports/relocate.js";
import { renderFindings, renderSummary } from "../../reports/terminal.js";
import { applyChanges } from "../apply.js";
import { reportContext } from "../cli/context.js";
import { errorLine } from "../cli/terminal.js";
import { checkOptions } from "../options.js";
import { planForReaders } from "../plan.js";
import { publish, type Flags, type Job, type Plan } from "./job.js";
import { readCommandLine, type Runner } from "./runner.js";
import { visitedBy } from "./visits.js";

/** jscodeshift takes the argument after an unknown flag for its value, even a path. */
function isOn(flags: Flags, name: string): boolean {
  const value = flags[name] ?? false;
  if (typeof value === "boolean") return value;
  throw new UsageError(`jscodeshift took ${JSON.stringify(value)} for the value of --${name}. Write --${name}=true.`);
}

/** A file that is not on disk as given, as from a test, is planned in a directory of its own. */
function openAlone(path: string | undefined, source: string): Workspace {
  if (path && existsSync(path) && readFileSync(path, "utf8") === source) return openWorkspace({ paths: [path] });
  const cwd = mkdtempSync(join(tmpdir(), "tool-migrate-"));
  process.on("exit", () => rmSync(cwd, { recursive: true }));
  writeFileSync(join(cwd, path && SOURCE_FILE.test(path) ? basename(path) : "input.ts"), source);
  return openWorkspace({ cwd });
}

function openVisited({ argv }: Runner, flags: Flags): Workspace {
  const { paths, packageDirectory } = readCommandLine(argv);
  return openWorkspace({ paths }, visitedBy(packageDirectory, paths, flags));
}

async function plan({ scope, flags, preset: { hints, ...preset }, color }: Job): Promise<Plan> {
  const options = {
    to: flags.to,
    from: flags.from === undefined ? undefined : [flags.from].flat(),
    keepModel: isOn(flags, "keep-model"),
    unsafe: isOn(flags, "unsafe"),
    structuredOutput: isOn(flags, "structured-output"),
    bedrockProfile: flags["bedrock-profile"],
    ...preset,
  } as Options;
  checkOptions(options);
  const workspace = "runner" in scope ? openVisited(scope.runner, flags) : openAlone(scope.path, scope.source);
  const planned = await planForReaders(workspace, options);
  if ("runner" in scope && !flags.dry) {
    if (!isRunning(scope.runner.pid)) throw new Error("jscodeshift was stopped. No file was changed.");
    // jscodeshift would write in any order, go on after a failure, and never see a config file.
    await applyChanges(workspace, planned.changes, true);
  }
  const result = flags.dry ? planned : asWritten(planned);
  const context = await reportContext(workspace, flags.dry ? "dry-run" : "write", options);
  return {
    changes: planned.changes.map(({ path, before, after }) => ({ path, before, after })),
    output: renderFindings(result, context, { color, hints }) + renderSummary(result, context, { color }),
    failed: false,
  };
}

const job = (await json(process.stdin)) as Job;
const planned = await plan(job).catch((error: unknown) => ({ changes: [], output: errorLine(error), failed: true }));
if ("runner" in job.scope) {
  const { runner, planFile } = job.scope;
  publish(planFile, planned);
  // No worker can tell that it is the last, and a late one must not plan again from a half-written tree.
  while (isRunning(runner.pid)) await setTimeout(100);
  rmSync(dirname(planFile), { recursive: true });
} else {
  process.stdout.write(JSON.stringify(planned));
}
