/** A test that plays the model with a tool call, or looks at the tool that is sent, needs the request as it is. */
import { Misfit } from "../../requests/extraction.js";
import { filesOf } from "../../requests/program.js";
import type { Project } from "../../syntax/project.js";
import type { Board } from "../board.js";
import type { Job } from "../job.js";
import { filesReaching } from "../ledger/reach.js";
import { TestFile } from "../ledger/tests/subjects.js";

const KNOWS_TOOL = /\btool_(?:use|choice)\b|\binput_schema\b|\.tools\b|\btools:|\bcontent:\s*\[\s*\{[^{}]*\binput\b/;
const SUPPORT = /(?:^|\/)_*(?:mock|fixture|recording|cassette|stub|fake)|[.-]setup\.|\.(?:snap|har)$/i;

export function testMisfit(job: Job, board: Board): Misfit | undefined {
  const { project } = board;
  const [start = ""] = filesOf(job.request);
  const runsIt = (path: string): boolean => {
    const source = project.source(path);
    return !source || board.once(source, "test file", () => new TestFile(board, source)).jobs.includes(job);
  };
  const tests = [...filesReaching(project, start).keys()].filter((path) => path !== start && project.isTest(path));
  const mockers = board.once(project, "mocks of calls", () => mockersIn(project));
  const knowing = tests.find(
    (path) =>
      (mockers.isShared || mockers.importers.has(path) || KNOWS_TOOL.test(project.workspace.raw(path))) && runsIt(path),
  );
  if (knowing === undefined) return undefined;
  return new Misfit(`${project.workspace.relative(knowing)} tests it with a tool call`);
}

/** The files that import a helper which mocks a call, and whether a mock or a recording may serve any test unasked. */
function mockersIn(project: Project): { importers: Set<string>; isShared: boolean } {
  const { workspace, importers } = project;
  const isSupport = (path: string): boolean => SUPPORT.test(workspace.relative(path));
  const mocks = [...workspace.sources, ...workspace.others].filter(
    (path) =>
      (isSupport(path) || (workspace.isSource(path) && project.isTest(path))) &&
      workspace.raw(path).includes("tool_use"),
  );
  return {
    importers: new Set(mocks.flatMap((path) => [...filesReaching(project, path).keys()])),
    isShared: mocks.some((path) => isSupport(path) && [...importers.filesImporting(path)].length === 0),
  };
}
