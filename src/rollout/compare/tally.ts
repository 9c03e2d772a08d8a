/** Counts a log's outcomes for each set of tools. Memory grows with the number of sets, not of lines. */
import { UsageError } from "../../model/errors.js";
import type { Outcome } from "../observe/outcome.js";
import { costOf } from "./cost.js";
import { readLog } from "./read.js";
import { Moments, type Proportion } from "./statistics.js";

/** Sets of tools, and the models and refusal categories under each, in one log. */
export const MAX_GROUPS = 10_000;

/** The server paused the turn, so the model has not yet chosen whether to call. */
const PAUSED = new Set<unknown>(["pause_turn", "compaction"]);
/** The key of the set of requests that ask for structured output and have no tools. */
export const STRUCTURED = "structured";

type Failure = "rejected" | "throttled" | "failed" | "aborted";

/** Why the request got no reply, if it got none. */
function failureOf({ outcome, status }: Outcome): Failure | undefined {
  if (outcome === "aborted") return "aborted";
  if (outcome === "connection_error") return "failed";
  if (outcome !== "http_error") return undefined;
  if (status === 429) return "throttled";
  const isClientError = status !== null && status >= 400 && status < 500;
  // A 408 or 409 passes by itself.
  return isClientError && status !== 408 && status !== 409 ? "rejected" : "failed";
}

export class SetTally {
  requests = 0;
  readonly models = new Map<string, number>();
  /** Requests that the model answered, with a refusal or cut off too. */
  replies = 0;
  /** Replies to requests that bring no tool result, so that a long loop counts once. */
  openings = 0;
  /** Finished replies in which the model was free to call a tool (`of`), and those in which it did not (`count`). */
  readonly opening: Proportion = { of: 0, count: 0 };
  /** The same for requests that bring a tool result. */
  readonly afterResult: Proportion = { of: 0, count: 0 };
  readonly refusals = new Map<string, number>();
  cutOff = 0;
  fallbacks = 0;
  /** The requests that got no reply, by what became of them. */
  readonly failures: Record<Failure, number> = { rejected: 0, throttled: 0, failed: 0, aborted: 0 };
  /** Requests with a call and no result for it in their last turn. */
  unanswered = 0;
  /** Replies that wait for a tool result. */
  waiting = 0;
  /** Requests that bring one. */
  returned = 0;
  readonly input = new Moments();
  readonly output = new Moments();
  readonly cost = new Moments();
  /** Replies from a model whose price is not known. */
  unpriced = 0;
  /** In the structured set: the tools that gave way to structured output in the later log. */
  readonly replaced = new Set<string>();
}

export class LogTally {
  /** By the JSON of the sorted tool names, or `STRUCTURED`. */
  readonly sets = new Map<string, SetTally>();
  requests = 0;
  openings = 0;
  skippedLines = 0;
  #groups = 0;

  constructor(
    readonly file: string,
    private readonly later?: LogTally,
  ) {}

  add(line: Outcome): void {
    const set = this.#setOf(line);
    this.requests++;
    set.requests++;
    this.#count(set.models, line.model);
    if (line.unanswered > 0) set.unanswered++;
    const failure = failureOf(line);
    if (line.results > 0 && (!failure || failure === "aborted")) set.returned++;
    if (failure) set.failures[failure]++;
    else this.#addReply(set, line);
  }

  #addReply(set: SetTally, line: Outcome): void {
    const { outcome, tokens } = line;
    set.replies++;
    if (line.results === 0) {
      set.openings++;
      this.openings++;
    }
    if (outcome === "refused") this.#count(set.refusals, line.refusal_category ?? "no category");
    if (outcome === "cut_off") set.cutOff++;
    if (line.fallback) set.fallbacks++;
    if (line.stop_reason === "tool_use") set.waiting++;
    const isFinished = (outcome === "no_call" || outcome === "no_tools") && !PAUSED.has(line.stop_reason);
    const isData = isFinished && line.structured === true;
    const skipped = isFinished && !isData && outcome === "no_call" && line.tool_choice !== "none";
    if (skipped || isData || outcome === "called") {
      const choices = line.results === 0 ? set.opening : set.afterResult;
      choices.of++;
      if (skipped) choices.count++;
    }
    if (!tokens) return;
    set.input.add(tokens.input + tokens.cache_read + tokens.cache_write);
    set.output.add(tokens.output);
    const cost = costOf(line);
    if (cost === undefined) set.unpriced++;
    else set.cost.add(cost);
  }

  /** An extraction by a lone tool that is gone from the later log is the baseline of the structured replies there. */
  #keyOf({ tools, structured, results }: Outcome): string {
    if (tools.length === 0 && structured === true) return STRUCTURED;
    const key = JSON.stringify(tools.toSorted());
    const later = this.later?.sets;
    return tools.length === 1 && results === 0 && later?.has(STRUCTURED) && !later.has(key) ? STRUCTURED : key;
  }

  #setOf(line: Outcome): SetTally {
    const key = this.#keyOf(line);
    let set = this.sets.get(key);
    if (!set) {
      this.#addGroup();
      this.sets.set(key, (set = new SetTally()));
    }
    const [tool] = line.tools;
    if (key === STRUCTURED && tool !== undefined && !set.replaced.has(tool)) {
      this.#addGroup();
      set.replaced.add(tool);
    }
    return set;
  }

  #count(counts: Map<string, number>, name: string): void {
    const count = counts.get(name) ?? 0;
    if (count === 0) this.#addGroup();
    counts.set(name, count + 1);
  }

  #addGroup(): void {
    if (++this.#groups <= MAX_GROUPS) return;
    throw new UsageError(
      `${this.file} is over the limit of ${MAX_GROUPS.toLocaleString("en-US")} different tool sets, models and ` +
        "refusal categories. Filter it to the tools that you want to compare.",
    );
  }
}

export async function tallyLog(file: string, later?: LogTally): Promise<LogTally> {
  const tally = new LogTally(file, later);
  tally.skippedLines = await readLog(file, (outcome) => tally.add(outcome));
  if (tally.requests > 0) return tally;
  throw new UsageError(`${file} holds no outcomes. Expected UTF-8 JSON lines, as tool-migrate/register writes them.`);
}
