import { existsSync } from "node:fs";
import path from "node:path";
import { ancestors, isWithin } from "../../files/paths.js";
import type { Workspace } from "../../files/workspace.js";
import type { NextStep } from "../../model/result.js";
import type { Manifest, Packages } from "../../syntax/packages.js";

const MANAGER_BY_FILE = {
  "pnpm-lock.yaml": "pnpm",
  "pnpm-workspace.yaml": "pnpm",
  "yarn.lock": "yarn",
  "bun.lock": "bun",
  "bun.lockb": "bun",
  "deno.lock": "deno",
  "package-lock.json": "npm",
  "npm-shrinkwrap.json": "npm",
};

function declaredManager(manifests: readonly Manifest[]): string | undefined {
  const fields = manifests.map((manifest) => String((manifest as { packageManager?: unknown }).packageManager));
  return Object.values(MANAGER_BY_FILE).find((name) => fields.some((field) => field.startsWith(`${name}@`)));
}

/** The install of the project's own package manager, in the directory of the lockfile that serves the manifest. */
export function installStep(manifest: Manifest, packages: Packages, workspace: Workspace): NextStep {
  const own = path.dirname(manifest.path);
  const [lock] = ancestors(own)
    .filter((directory) => isWithin(workspace.root, directory))
    .flatMap((directory) =>
      Object.entries(MANAGER_BY_FILE).flatMap(([file, manager]) =>
        existsSync(path.join(directory, file)) ? { directory, manager } : [],
      ),
    );
  const manager = declaredManager(packages.manifestsAbove(manifest.path)) ?? lock?.manager ?? "npm";
  return {
    message: "Install the raised packages: the migrated code needs them.",
    command: `${manager} install`,
    directory: workspace.relative(lock?.directory ?? own),
  };
}
