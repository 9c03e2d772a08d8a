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

function codeOf(text: string): string {
  return splitLines(text)
    .filter((line) => !isMarker(line))
    .join("");
}

function markersOf(text: string): string[] {
  return splitLines(text).filter(isMarker);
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

  /** Whether the change would mix with a person's uncommitted work. Clearing the tool's own markers does not. */
  endangersWork(change: FileChange): boolean {
    if (!this.#hasPersonsWork(change)) return false;
    const { path, before, after } = change;
    const markers = markersOf(before);
    return !(markers.length > 0 && this.#wrote(path, markers) && codeOf(before) === codeOf(after));
  }

  /** Called ahead of the write, so that the run after a killed one knows its files too. */
  record(changes: readonly FileChange[]): void {
    const stamps = changes.flatMap((change) => {
      const { path, before, after } = change;
      const parts = this.#hasPersonsWork(change)
        ? markersOf(after).filter((marker) => !before.includes(marker))
        : [codeOf(after), ...markersOf(after)];
      return parts.map((part) => `${this.#stampOf(path, part)}\n`);
    });
    try {
      fs.appendFileSync(this.#file, stamps.join(""));
    } catch {
      // With a read-only git directory, the next run asks for a commit or --force.
    }
  }

  #hasPersonsWork({ path, before }: FileChange): boolean {
    const isUncommitted = this.#uncommitted.has(relativePath(this.root, path));
    return isUncommitted && !this.#wrote(path, [codeOf(before), ...markersOf(before)]);
  }

  #wrote(path: string, parts: readonly string[]): boolean {
    return parts.every((part) => this.#stamps.has(this.#stampOf(path, part)));
  }

  /** A stamp holds only on top of the same committed text: an undone commit is a person's work again. */
  #stampOf(path: string, part: string): string {
    const name = relativePath(this.root, path);
    return createHash("sha256")
      .update(JSON.stringify([name, this.#committed.get(name), part]))
      .digest("base64");
  }
}
