import { expect, test } from "vitest";
import { VERSION } from "../../src/model/version.js";
import { APP, Sandbox } from "../support/sandbox.js";

test.each([
  [["--dryrun"], "Did you mean --dry-run?"],
  [["scr"], 'Did you mean "src"?'],
  [["src/lable.ts"], 'Did you mean "src/label.ts"?'],
  [["nothing/like/it"], "no such file or directory"],
  [[""], "unknown path"],
  [["--to", "sonnet-5.5"], 'Did you mean "claude-sonnet-5-5"?'],
  [["--from", "gpt-4o"], 'unknown model "gpt-4o"'],
  [["--to", "claude-3-opus-20240229"], "is retired"],
  [["--to"], "argument missing"],
  [["--only", "model,thinkng"], 'Did you mean "thinking"?'],
  [["--format", "xml"], "Allowed choices are text, github"],
  [["--format", "github", "--dry-run"], "both need stdout"],
  [["--report", "out.txt"], "must end in .json, .md, .sarif or .html"],
  [["--report", "src/label.ts/out.md"], "is not a directory"],
  [["explain", "strict"], 'Did you mean "strict-tool"?'],
  [["explain"], "missing required argument"],
  [["compare", "a", "b", "c"], "too many arguments"],
  [["verify", "--to", "nope"], "unknown model"],
  [["a\n::error::\x1b[2J"], "unknown path"],
])("%j is one line and exit 2, and changes nothing", (args, message) => {
  const box = new Sandbox(APP);
  const { status, stdout, stderr } = box.cli(args);
  expect({ status, stdout }).toEqual({ status: 2, stdout: "" });
  expect(stderr).toMatch(/^tool-migrate: \P{Cc}+\n$/u);
  expect(stderr).toContain(message);
  expect(box.snapshot()).toEqual(APP);
});

test.each([
  [["--help"], "--keep-model"],
  [["--version"], VERSION],
  [["compare", "--help"], "<before> [after]"],
  [["explain", "thinking"], "tool-migrate-ignore thinking"],
])("%j prints to stdout and exits 0", (args, text) => {
  expect(new Sandbox({}).cli(args)).toMatchObject({ status: 0, stdout: expect.stringContaining(text), stderr: "" });
});
