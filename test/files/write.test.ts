import { randomUUID } from "node:crypto";
import fs from "node:fs";
import { afterEach, expect, test, vi } from "vitest";
import { removeAbandoned, writeChanges } from "../../src/files/write.js";
import type { FileChange } from "../../src/model/result.js";
import { Sandbox } from "../support/sandbox.js";

const BEFORE = { "a.ts": "old a", "b.ts": "old b" };

function setUp(): { box: Sandbox; changes: FileChange[] } {
  const box = new Sandbox(BEFORE);
  const changes = Object.entries(BEFORE).map(([file, before]) => ({
    file,
    path: box.path(file),
    before,
    after: "new",
    splices: [],
    group: 0,
    movesId: false,
  }));
  return { box, changes };
}

afterEach(() => vi.restoreAllMocks());

test("writes every file, keeps modes and leaves nothing else", () => {
  const { box, changes } = setUp();
  fs.chmodSync(box.path("a.ts"), 0o775);
  writeChanges(changes);
  expect(box.snapshot()).toEqual({ "a.ts": "new", "b.ts": "new" });
  expect(fs.statSync(box.path("a.ts")).mode & 0o777).toBe(0o775);
});

test("a read-only file stops the whole write", () => {
  const { box, changes } = setUp();
  fs.chmodSync(box.path("b.ts"), 0o444);
  expect(() => writeChanges(changes)).toThrow("cannot write b.ts: it is read-only. No file was changed.");
  expect(box.snapshot()).toEqual(BEFORE);
});

test("a file changed meanwhile stops the whole write", () => {
  const { box, changes } = setUp();
  box.write({ "b.ts": "edited" });
  expect(() => writeChanges(changes)).toThrow("b.ts: it changed while");
  expect(box.snapshot()).toEqual({ ...BEFORE, "b.ts": "edited" });
});

test("a failed rename puts back the files before it", () => {
  const { box, changes } = setUp();
  const { renameSync } = fs;
  vi.spyOn(fs, "renameSync")
    .mockImplementationOnce(renameSync)
    .mockImplementationOnce(() => {
      throw new Error("EBUSY");
    });
  expect(() => writeChanges(changes)).toThrow("cannot write b.ts: EBUSY");
  expect(box.snapshot()).toEqual(BEFORE);
});

test("a file in which an id moves is replaced last", () => {
  const { box, changes } = setUp();
  const rename = vi.spyOn(fs, "renameSync");
  writeChanges(changes.map((change) => ({ ...change, movesId: change.file === "a.ts" })));
  expect(rename.mock.calls.map(([, to]) => to)).toEqual([box.path("b.ts"), box.path("a.ts")]);
});

test("the temporary files of a run that is still going stay", () => {
  const name = (pid: number): string => `.tool-migrate-${pid}.${randomUUID()}.new`;
  const kept = { [name(process.ppid)]: "", ".tool-migrate-notes.old": "" };
  const box = new Sandbox({ ...kept, [name(process.pid)]: "" });
  removeAbandoned([box.path("a.ts"), box.path("gone/b.ts")]);
  expect(box.snapshot()).toEqual(kept);
});
