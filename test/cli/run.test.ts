import { expect, test } from "vitest";
import { APP, CLI, FORCED_CALL, MODEL_FILE, STRINGIFIED_MATCH, Sandbox } from "../support/sandbox.js";

test("migrates in place, after which --check passes, its own report notwithstanding", () => {
  const box = new Sandbox(APP).commit();
  expect(box.cli(["--check"]).status).toBe(1);
  expect(box.snapshot()).toEqual(APP);
  expect(box.cli(["--report", "report.json"])).toMatchObject({
    status: 0,
    stdout: expect.stringContaining("Migrated 1"),
    stderr: "",
  });
  expect(box.read("src/model.ts")).toContain("claude-sonnet-5-5");
  expect(box.cli(["--check"]).status).toBe(0);
  expect(box.cli(["--dry-run"]).stdout).toBe("");
});

test("--check fails on a review finding with nothing left to change, unless its rule is skipped", () => {
  const box = new Sandbox({ "a.ts": STRINGIFIED_MATCH });
  box.cli([]);
  expect(box.cli(["--check", "--dry-run"])).toMatchObject({
    status: 1,
    stdout: "",
    stderr: expect.stringContaining("stringified-input"),
  });
  // The marker that the first run wrote is work of its own.
  expect(box.cli(["--check", "--skip", "stringified-input"]).status).toBe(1);
  expect(box.cli(["--check", "--skip", "sampling,stringified-input", "--skip", "leftover-reference"]).status).toBe(0);
});

test("the patch is what a write makes, from a subdirectory, with odd names, CRLF, a BOM and no final newline", () => {
  const files = {
    "app/a b/é ü.ts": `\ufeff${FORCED_CALL.trimEnd().replaceAll("\n", "\r\n")}`,
    "app/a b/model.ts": MODEL_FILE.trimEnd(),
  };
  const [patched, written] = [new Sandbox(files).commit(), new Sandbox(files).commit()];
  patched.git(["apply", "--whitespace=nowarn"], patched.cli(["--dry-run"], { FORCE_COLOR: "1" }, "app").stdout);
  written.cli([], {}, "app");
  expect(patched.snapshot()).toEqual(written.snapshot());
  expect(written.read("app/a b/é ü.ts")).toMatch(/^\ufeff[^]*"auto"[^]*\}$/);
  expect(written.read("app/a b/é ü.ts")).not.toMatch(/(?<!\r)\n/);
});

test("writes each report, with lines as they are after the write", () => {
  const box = new Sandbox({ "a.ts": STRINGIFIED_MATCH });
  box.cli(["json", "md", "sarif", "html"].flatMap((format) => ["--report", `out/report.${format}`]));
  for (const format of ["md", "sarif", "html"]) expect(box.read(`out/report.${format}`)).toContain("stringified-input");
  const { findings } = JSON.parse(box.read("out/report.json")) as { findings: { rule: string; line: number }[] };
  const { line } = findings.find(({ rule }) => rule === "stringified-input")!;
  expect(box.read("a.ts").split("\n")[line - 1]).toContain("JSON.stringify(block.input)");
});

test.each(["modified", "staged", "untracked"])("refuses to overwrite a %s file without --force", (state) => {
  const box = new Sandbox(state === "untracked" ? { "src/label.ts": FORCED_CALL } : APP).commit();
  box.write({ "src/model.ts": `${MODEL_FILE}// mine\n` });
  if (state === "staged") box.git(["add", "-A"]);
  const before = box.snapshot();
  expect(box.cli([])).toMatchObject({ status: 2, stderr: expect.stringMatching(/src\/model.ts.*--force/) });
  expect(box.snapshot()).toEqual(before);
  expect(box.cli(["--force"]).status).toBe(0);
  expect(box.read("src/model.ts")).toMatch(/5-5[^]*mine/);
});

test("uncommitted changes in other files are no obstacle", () => {
  const box = new Sandbox(APP).commit();
  box.write({ "src/other.ts": "" });
  expect(box.cli([]).status).toBe(0);
});

test("outside git it says that there is no undo", () => {
  expect(new Sandbox(APP).cli([]).stdout).toContain("no undo");
});

test.each([
  ["does not parse", `${STRINGIFIED_MATCH}\nconst = ;`],
  ["is not UTF-8", Buffer.from(`// caf\xe9\n${STRINGIFIED_MATCH}`, "latin1")],
  ["nests too deep", `${STRINGIFIED_MATCH}\nconst deep = ${"[".repeat(20_000)}${"]".repeat(20_000)};`],
])("a file that %s is named and keeps its bytes, and code that it cannot be using goes on", (_, content) => {
  const box = new Sandbox({ ...APP, "other/bad.ts": content });
  const before = box.snapshot();
  expect(box.cli([])).toMatchObject({ status: 0, stdout: expect.stringMatching(/Skipped +other\/bad.ts/) });
  expect(box.snapshot()["other/bad.ts"]).toBe(before["other/bad.ts"]);
  expect(box.read("src/model.ts")).toContain("5-5");
});

test("running out of space in the middle of a file changes nothing", () => {
  const files = { ...APP, "src/model.ts": MODEL_FILE + "// filler\n".repeat(10_000) };
  const box = new Sandbox(files);
  const { status, stderr } = box.run("bash", ["-c", 'ulimit -f 16 && exec "$@"', "bash", process.execPath, CLI]);
  expect({ status, stderr }).toEqual({
    status: 2,
    stderr: expect.stringMatching(/^tool-migrate: cannot write src\/model.ts.*\n$/),
  });
  expect(box.snapshot()).toEqual(files);
});

test("Ctrl-C between two files waits for the rest", () => {
  const [interrupted, whole] = [new Sandbox(APP), new Sandbox(APP)];
  const interruptAfterRename = Sandbox.preloading(`
    import fs from "node:fs";
    const { renameSync } = fs;
    fs.renameSync = (from, to) => (renameSync(from, to), process.kill(process.pid, "SIGINT"));`);
  expect(interrupted.cli([], interruptAfterRename).status).toBe(130);
  whole.cli([]);
  expect(interrupted.snapshot()).toEqual(whole.snapshot());
});

test("a closed pipe is no failure", () => {
  const pipeline = '"$@" | true; exit "${PIPESTATUS[0]}"';
  const { status, stderr } = new Sandbox(APP).run("bash", ["-c", pipeline, "bash", process.execPath, CLI, "--dry-run"]);
  expect(status).toBe(0);
  expect(stderr).not.toContain("EPIPE");
});

test("in a git hook, a path below the root still finds the repository", () => {
  const box = new Sandbox(APP).commit();
  expect(box.cli(["src", "--dry-run"], { GIT_DIR: box.path(".git") }).stdout).toContain("+++ b/src/model.ts");
});

test("a killed run leaves the old model, and the next run finishes and tidies up", () => {
  const files = { "src/z.ts": FORCED_CALL, "src/model.ts": MODEL_FILE };
  const [killed, whole] = [new Sandbox(files).commit(), new Sandbox(files)];
  const killAfterRename = Sandbox.preloading(`
    import fs from "node:fs";
    const { renameSync } = fs;
    fs.renameSync = (from, to) => (renameSync(from, to), process.kill(process.pid, "SIGKILL"));`);
  expect(killed.cli([], killAfterRename).signal).toBe("SIGKILL");
  expect(killed.read("src/model.ts")).toBe(MODEL_FILE);
  expect(Object.keys(killed.snapshot()).join()).toContain(".tool-migrate-");
  expect(killed.cli([]).status).toBe(0);
  whole.cli([]);
  expect(Object.keys(killed.snapshot())).toEqual(Object.keys(whole.snapshot()));
  expect(killed.read("src/model.ts")).toBe(whole.read("src/model.ts"));
});

test("the second step of a rollout needs no commit of the first", () => {
  const box = new Sandbox(APP).commit();
  box.cli(["--keep-model"]);
  expect(box.cli([])).toMatchObject({ status: 0, stderr: "" });
  expect(box.read("src/model.ts")).toContain("5-5");
});

test("a patch that the disk cuts off is a failure", () => {
  const callers = Array.from({ length: 6 }, (_, index) => [`src/call${index}.ts`, FORCED_CALL]);
  const box = new Sandbox({ ...APP, ...Object.fromEntries(callers) });
  const command = ["-c", 'ulimit -f 1 && exec "$@" >out.patch', "bash", process.execPath, CLI, "--dry-run"];
  expect(box.run("bash", command)).toMatchObject({ status: 2, stderr: expect.stringContaining("cut off") });
});

test("no output holds a key, and the patch still applies", () => {
  const key = `sk-ant-api03-${"x".repeat(40)}`;
  const box = new Sandbox({
    "src/label.ts": FORCED_CALL.replace("    max_tokens", `    // ${key}\n    max_tokens`),
    "src/model.ts": `export const KEY = "${key}";\n${MODEL_FILE}`,
    ".env.js": 'export default {\n  db: "hunter2",\n  model: "claude-sonnet-4-6",\n};\n',
  });
  const reports = ["json", "md", "sarif", "html"].map((format) => `out/report.${format}`);
  const { stdout, stderr } = box.cli(["src", "--check", ...reports.flatMap((file) => ["--report", file])]);
  const shown = [stdout, stderr, ...reports.map((file) => box.read(file))].join();
  expect(shown).toContain("sk-****");
  expect(shown).not.toMatch(/xxxxxxxx|hunter2/);
  box.commit().git(["apply"], box.cli(["src", "--dry-run"]).stdout);
  expect(box.read("src/model.ts")).toContain("5-5");
});
