/** Raises a declared range. The lockfile is left to the project's package manager. */
import path from "node:path";
import { isAtLeast } from "../../claude/versions/lines.js";
import type { Change } from "../../dialects/change.js";
import { dependencyAt, SIMPLE_RANGE, versionAt } from "../../dialects/frameworks/dependency.js";
import type { NextStep } from "../../model/result.js";
import type { DeclaredRange } from "../../syntax/dependencies.js";
import type { Project } from "../../syntax/project.js";
import type { Board } from "../board.js";
import type { Job } from "../job.js";

const MANAGERS = ["npm", "pnpm", "yarn", "bun"];

export function raisePackages(job: Job, board: Board, { at, versions }: Change & { kind: "raise" }): void {
  for (const [name, version] of Object.entries(versions)) {
    const { range, lockfile } = dependencyAt(name, at);
    if (!range || isAtLeast(versionAt(name, at), version)) continue;
    const raised = `${SIMPLE_RANGE.exec(range.text)?.[1] ?? "^"}${version}`;
    const message = `Raised ${name} from ${range.text} to ${raised}. Install it before the migrated code runs.`;
    job.editText("framework", [{ ...range, text: raised }]);
    job.fix("framework", { path: range.path, offset: range.start }, message, []);
    job.nextSteps.push({
      message: "Install the raised packages: the migrated code needs them.",
      ...installCommand(board.project, range, lockfile),
    });
  }
}

/** The project's own package manager, run beside the lockfile. */
function installCommand(
  { packages, workspace }: Project,
  range: DeclaredRange,
  lockfile: { path: string; manager: string } | undefined,
): Omit<NextStep, "message"> {
  const fields = packages.manifestsAbove(range.path).map((it) => (it as { packageManager?: unknown }).packageManager);
  const declared = MANAGERS.find((name) => fields.some((field) => String(field).startsWith(`${name}@`)));
  return {
    command: `${declared ?? lockfile?.manager ?? "npm"} install`,
    directory: workspace.relative(path.dirname((lockfile ?? range).path)),
  };
}
