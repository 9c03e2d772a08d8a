// Prints the patch for a copy of the example. In place, this repository's fixtures would count as part of its project.
import { spawnSync } from "node:child_process";
import { cpSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";

const copy = mkdtempSync(join(tmpdir(), "invoices-"));
try {
  const filter = (path) => basename(path) !== "node_modules";
  cpSync(join(import.meta.dirname, "invoices"), copy, { recursive: true, filter });
  const args = [join(import.meta.dirname, "../dist/cli.js"), "--dry-run", ...process.argv.slice(2)];
  process.exitCode = spawnSync(process.execPath, args, { cwd: copy, stdio: "inherit" }).status ?? 2;
} finally {
  rmSync(copy, { recursive: true, force: true });
}
