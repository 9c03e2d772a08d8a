/** Counts a log's outcomes for each set of tools. Memory grows with the number of sets, not of lines. */
import { UsageError } from "../../model/errors.js";
import type { Outcome } from "../observe/outcome.js";
import { readLog } from "./read.js";
import { Moments, type Proportion } from "./statistics.js";

/** Sets of tools, and the models and refusal categories under each, in one log. */
export const MAX_GROUPS = 10_000;

/** The server paused the turn, so the model has not yet chosen whether to call. */
const PAUSED = new Set<unknown>(["pause_turn", "compaction"]);
/** Client errors that pass by themselves. */
const TRANSIENT = new Set<unknown>([408, 409, 429]);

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
  rejected = 0;
  /** Requests with a call and no result for it in their last turn. */
  unanswered = 0;
  /** Replies that wait for a tool result. */
  waiting = 0;
  /** Requests that bring one. */
  returned = 0;
  readonly input = new Moments();
  readonly output = new Moments();
}

export class LogTally {
  /** By the JSON of the sorted tool names. */
  readonly sets = new Map<string, SetTally>();
  requests = 0;
  openings = 0;
  skippedLines = 0;
  #groups = 0;

  constructor(readonly file: string) {}

  add(line: Outcome): void {
    const set = this.#setOf(line.tools);
    this.requests++;
    set.requests++;
    this.#count(set.models, line.model);
    if (line.unanswered > 0) set.unanswered++;
    if (line.outcome === "http_error" || line.outcome === "connection_error") {
      const status = line.status ?? 0;
      if (status >= 400 && status < 500 && !TRANSIENT.has(status)) set.rejected++;
      return;
    }
    if (line.results > 0) set.returned++;
    if (line.outcome !== "aborted") this.#addReply(set, line);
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
    const skipped = outcome === "no_call" && line.tool_choice !== "none" && !PAUSED.has(line.stop_reason);
    if (skipped || outcome === "called") {
      const choices = line.results === 0 ? set.opening : set.afterResult;
      choices.of++;
      if (skipped) choices.count++;
    }
    if (!tokens) return;
    set.input.add(tokens.input + tokens.cache_read + tokens.cache_write);
    set.output.add(tokens.output);
  }

  #setOf(tools: string[]): SetTally {
    const key = JSON.stringify(tools.toSorted());
    let set = this.sets.get(key);
    if (!set) {
      this.#addGroup();
      this.sets.set(key, (set = new SetTally()));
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

export async function tallyLog(file: string): Promise<LogTally> {
  const tally = new LogTally(file);
  tally.skippedLines = await readLog(file, (outcome) => tally.add(outcome));
  if (tally.requests > 0) return tally;
  throw new UsageError(`${file} holds no outcomes. Expected UTF-8 JSON lines, as tool-migrate/register writes them.`);
}
