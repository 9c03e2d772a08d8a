/** Which requests a test sees. */
import { modelsNamedIn } from "../../../claude/retell.js";
import type { Edit } from "../../../edits/edit.js";
import { stringIn } from "../../../flow/values.js";
import { remember } from "../../../model/remember.js";
import type { RuleName } from "../../../model/result.js";
import type { ts } from "../../../syntax/compiler.js";
import { contains, dottedName, enclosingFunction, stringOf } from "../../../syntax/nodes.js";
import { sourceOf, type Source } from "../../../syntax/source.js";
import type { Board } from "../../board.js";
import type { Job } from "../../job.js";
import { functionNamesAround } from "../callers.js";
import { distanceTo } from "../reach.js";
import type { Assertion } from "./assertions.js";
import { levelsBefore, spyNamesOf } from "./spies.js";

const OTHER_PROVIDER = /openai|\bgpt-|gemini|mistral|ollama|deepseek/i;

export class TestFile {
  /** The requests whose code the file imports. */
  readonly jobs: readonly Job[];
  private readonly mocked: ReadonlySet<string>;
  private readonly bySpy = new Map<string, TestFile>();
  private readonly callsByJob = new Map<Job, ts.Node[]>();

  constructor(
    private readonly board: Board,
    readonly source: Source,
    private readonly spyNames: readonly string[] = [],
    among: readonly Job[] = board.jobs,
  ) {
    this.mocked = new Set(mockedBy(source));
    this.jobs = among.filter((job) => this.distanceOf(job) < Infinity);
  }

  /** The file as one assertion sees it, which is less if it asks a spy in place of the project's own function. */
  seenBy(assertion: Assertion): TestFile {
    const names = spyNamesOf(assertion);
    return names.length === 0
      ? this
      : remember(this.bySpy, names.join(), () => new TestFile(this.board, this.source, names, this.jobs));
  }

  private distanceToCode(node: ts.Node): number {
    const { path } = sourceOf(node);
    return this.mocked.has(path) ? Infinity : distanceTo(this.board.project, this.source.path, [path]);
  }

  /** The calls on the request's way that the test can run: it may enter below the outermost one. */
  private callsOf(job: Job): ts.Node[] {
    return remember(this.callsByJob, job, () =>
      job.request.levels
        .slice(0, levelsBefore(this.spyNames, job))
        .map(({ call }) => call)
        .filter((call) => this.distanceToCode(call) < Infinity),
    );
  }

  /** In a function that the spy replaces or that runs after it, or in a file that has only such functions. */
  private isBelowSpy(job: Job, node: ts.Node): boolean {
    const calls = job.request.levels.map(({ call }) => call);
    const above = calls.splice(0, levelsBefore(this.spyNames, job));
    const isBeside = (call: ts.Node): boolean => sourceOf(call) === sourceOf(node);
    if (calls.some((call) => contains(enclosingFunction(call) ?? call, node))) return true;
    return calls.some(isBeside) && !above.some(isBeside);
  }

  distanceOf(job: Job): number {
    return Math.min(...this.callsOf(job).map((call) => this.distanceToCode(call)));
  }

  /** Those of `jobs` that one test is about, as far as its calls and the names in it tell. */
  narrow(test: ts.Node, jobs: readonly Job[]): readonly Job[] {
    const code = test.getText();
    if (OTHER_PROVIDER.test(code) && !/claude|anthropic/i.test(code)) return [];
    const own = this.jobs.filter((job) => contains(test, job.request.outermostCall));
    if (own.length > 0) return jobs.filter((job) => own.includes(job));
    const words = new Set(code.match(/[\w$-]+/g));
    const models = modelsNamedIn(code);
    const entryNames = (job: Job): string[] => this.callsOf(job).slice(0, 1).flatMap(functionNamesAround);
    const clues = [
      (job: Job): boolean => sourceOf(job.request.outermostCall) !== this.source,
      (job: Job): boolean => job.request.forcings.some(({ name }) => words.has(stringIn(name ?? []) ?? "")),
      (job: Job): boolean => entryNames(job).some((name) => words.has(name)),
      (job: Job): boolean => models.some((model) => model === job.request.model),
    ];
    let left = this.jobs;
    for (const clue of clues) if (left.some(clue)) left = left.filter(clue);
    left = left.filter((job) => jobs.includes(job));
    const nearest = Math.min(...left.map((job) => this.distanceOf(job)));
    return left.filter((job) => this.distanceOf(job) === nearest);
  }

  /** Whether the test runs all of the request's code, and replaces no wrapper. */
  runsWhole(job: Job): boolean {
    return this.callsOf(job).length === job.request.levels.length;
  }

  /** The code of each of the rule's edits that the test runs. */
  editsSeen(job: Job, rule: RuleName): string[] {
    const runs = ({ at }: Edit): boolean => this.distanceToCode(at) < Infinity && !this.isBelowSpy(job, at);
    return job.edits.filter((it) => it.rule === rule && runs(it.edit)).map(({ edit }) => codeOf(edit));
  }

  sees(job: Job, rule: RuleName, spelling: RegExp): boolean {
    const seesEdit = this.editsSeen(job, rule).some((code) => spelling.test(code));
    return job.aim !== undefined && (this.runsWhole(job) || seesEdit);
  }
}

export function codeOf(edit: Edit): string {
  if (edit.kind === "splice") return edit.text;
  return edit.kind === "add" ? edit.code : "";
}

/** A module that keeps its real exports beside the mocked ones still runs. */
function mockedBy({ calls, project, path }: Source): string[] {
  return calls.flatMap((call) => {
    const isMock = /^(?:vi|jest|mock)\.(?:mock|doMock|module|unstable_mockModule)$/.test(dottedName(call.expression));
    const specifier = isMock ? stringOf(call.arguments?.[0]) : undefined;
    const isWhole = specifier !== undefined && !/import(?:Actual|Original)|requireActual/.test(call.getText());
    return (isWhole && project.resolver.resolve(specifier, path)) || [];
  });
}

/** The one value that all requests agree on; undefined if they differ or there are none. */
export function agreed<T>(jobs: readonly Job[], valueOf: (job: Job) => T): T | undefined {
  const values = jobs.map(valueOf);
  return new Set(values.map((value) => JSON.stringify(value))).size === 1 ? values[0] : undefined;
}
