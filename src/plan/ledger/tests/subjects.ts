/** Which requests a test sees. */
import { stringIn } from "../../../flow/values.js";
import type { RuleName } from "../../../model/result.js";
import { filesOf } from "../../../requests/program.js";
import type { ts } from "../../../syntax/compiler.js";
import { contains, dottedName, stringOf } from "../../../syntax/nodes.js";
import { sourceOf, type Source } from "../../../syntax/source.js";
import type { Board } from "../../board.js";
import type { Job } from "../../job.js";
import { functionNamesAround } from "../callers.js";
import { distanceTo } from "../reach.js";

const OTHER_PROVIDER = /openai|\bgpt-|gemini|mistral|ollama|deepseek/i;

export class TestFile {
  /** The requests whose code the file imports. */
  readonly jobs: readonly Job[];
  private readonly mocked: ReadonlySet<string>;

  constructor(
    private readonly board: Board,
    readonly source: Source,
  ) {
    this.mocked = new Set(mockedBy(source));
    this.jobs = board.jobs.filter((job) => this.distanceOf(job) < Infinity);
  }

  /** From the file to where the request starts. A mocked module starts none. */
  private distanceOf({ request }: Job): number {
    const { path } = sourceOf(request.outermostCall);
    return this.mocked.has(path) ? Infinity : distanceTo(this.board.project, this.source.path, [path]);
  }

  /** Those of `jobs` that one test is about, as far as its calls and the names in it tell. */
  narrow(test: ts.Node, jobs: readonly Job[] = this.jobs): readonly Job[] {
    const code = test.getText();
    if (OTHER_PROVIDER.test(code) && !/claude|anthropic/i.test(code)) return [];
    const words = new Set(code.match(/[\w$-]+/g));
    const startsHere = ({ request }: Job): boolean => sourceOf(request.outermostCall) === this.source;
    const own = this.jobs.filter((job) => startsHere(job) && contains(test, job.request.outermostCall));
    if (own.length > 0) return jobs.filter((job) => own.includes(job));
    const clues = [
      (job: Job): boolean => job.request.forcings.some(({ name }) => words.has(stringIn(name ?? []) ?? "")),
      (job: Job): boolean => functionNamesAround(job.request.outermostCall).some((name) => words.has(name)),
    ];
    let left = this.jobs.filter((job) => !startsHere(job));
    for (const clue of clues) if (left.some(clue)) left = left.filter(clue);
    left = (left.length > 0 ? left : this.jobs).filter((job) => jobs.includes(job));
    const nearest = Math.min(...left.map((job) => this.distanceOf(job)));
    return left.filter((job) => this.distanceOf(job) === nearest);
  }

  /** Whether the rule's edits are in code that the test runs, and not in a wrapper that it replaces. */
  sees(job: Job, rule: RuleName): boolean {
    if (!job.aim) return false;
    if (!this.mocksWrapperOf(job)) return true;
    return job.edits.some((it) => it.rule === rule && !this.mocked.has(sourceOf(it.edit.at).path));
  }

  mocksWrapperOf({ request }: Job): boolean {
    return filesOf(request).some((path) => this.mocked.has(path));
  }

  /** The text of the edits that the test runs. */
  visibleCode({ edits }: Job): string {
    const visible = edits.filter(({ edit }) => !this.mocked.has(sourceOf(edit.at).path));
    return visible
      .map(({ edit }) => (edit.kind === "splice" ? edit.text : edit.kind === "add" && edit.code))
      .join("\n");
  }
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
