/**
 * Tells the tool's uncommitted edits from a person's. A write leaves stamps in the git directory: one for each file's
 * code and one for each marker in it, so that deleting a marker leaves the file the tool's own.
 */
import { createHash } from "node:crypto";
import fs from "node:fs";
import { splitLines } from "../model/lines.js";
import type { FileChange } from "../model/result.js";
import { committedBlobs, gitPath, uncommittedFiles } from "./git.js";
import { relativePath } from "./paths.js";

const STAMPS_FILE = "tool-migrate-written";

function isMarker(line: string): boolean {
  return line.trimStart().startsWith("// TODO(tool-migrate): ");
}

export class OwnEdits {
  readonly #file: string;
  readonly #stamps: ReadonlySet<string>;
  readonly #uncommitted: ReadonlySet<string>;
  readonly #committed: ReadonlyMap<string, string>;

  constructor(private readonly root: string) {
    this.#file = gitPath(root, STAMPS_FILE);
    this.#stamps = new Set(fs.existsSync(this.#file) ? fs.readFileSync(this.#file, "utf8").split("\n") : []);
    this.#uncommitted = new Set(uncommittedFiles(root));
    this.#committed = committedBlobs(root);
  }

  /** Whether the file holds something that is neither committed nor written by an earlier run. */
  hasPersonsWork({ path, before }: FileChange): boolean {
    if (!this.#uncommitted.has(relativePath(this.root, path))) return false;
    return !this.#stampsOf(path, before).every((stamp) => this.#stamps.has(stamp));
  }

  /** Called ahead of the write, so that the run after a killed one knows its files too. */
  record(changes: readonly FileChange[]): void {
    const own = changes.filter((change) => !this.hasPersonsWork(change));
    const stamps = own.flatMap(({ path, after }) => this.#stampsOf(path, after));
    try {
      fs.appendFileSync(this.#file, stamps.map((stamp) => `${stamp}\n`).join(""));
    } catch {
      // With a read-only git directory, the next run asks for a commit or --force.
    }
  }

  /** Stamps hold only on top of the same committed text: an undone commit is a person's work again. */
  #stampsOf(path: string, text: string): string[] {
    const name = relativePath(this.root, path);
    const lines = splitLines(text);
    const code = lines.filter((line) => !isMarker(line)).join("");
    return [code, ...lines.filter(isMarker)].map((part) =>
      createHash("sha256")
        .update(JSON.stringify([name, this.#committed.get(name), part]))
        .digest("base64"),
    );
  }
}
