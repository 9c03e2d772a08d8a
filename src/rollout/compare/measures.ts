/** The failure rates that are compared: what each counts, out of what, and what usually lies behind it. */
import type { Proportion } from "./statistics.js";
import type { LogTally, SetTally } from "./tally.js";

export interface Measure {
  /** Stable, for the JSON report. */
  id: string;
  label: string;
  /** Backticks mark code. */
  cause: string;
  /** Some of these are part of normal operation, so only a rise needs explaining. */
  routine?: boolean;
  of(set: SetTally, log: LogTally): Proportion;
}

const SKIPPED: Measure = {
  id: "skipped",
  label: "Skipped calls",
  cause:
    "The model chose prose: it had the tools and called none. Name the tool in the prompt, and say in its " +
    "description when to use it.",
  of: (set) => set.opening,
};

const ENDED: Measure = {
  id: "no-call-after-result",
  label: "No call after a result",
  cause:
    "The model chose prose after a tool result, so loops end sooner. If every turn must call a tool, say so in " +
    "the system prompt.",
  routine: true,
  of: (set) => set.afterResult,
};

const DROPPED: Measure = {
  id: "no-result",
  label: "Calls with no result",
  cause:
    "The call came and the loop is at fault: no later request brought its result. Look for a read of " +
    "`content[0]`, a tool that throws, or a limit on turns. A tool that ends the loop needs none.",
  of: (set) => ({ count: Math.max(0, set.waiting - set.returned), of: set.waiting }),
};

const UNANSWERED: Measure = {
  id: "missing-result",
  label: "Turns that lack a result",
  cause:
    "The call came and the loop is at fault: the next request left a call without its `tool_result`. Answer " +
    "every call of a turn, with `is_error` where a tool throws.",
  of: (set) => ({ count: set.unanswered, of: set.requests }),
};

const TOOLLESS: Measure = {
  id: "no-tools",
  label: "Share sent without tools",
  cause:
    "Tools not sent: more of the traffic has none. Unless the traffic itself changed, check that `tools` is an " +
    "array and that each wrapper passes it on.",
  routine: true,
  of: (set, log) => ({ count: set.openings, of: log.openings }),
};

const REFUSED: Measure = {
  id: "refused",
  label: "Refusals",
  cause: "The model refused, with HTTP 200. Handle a `stop_reason` of `refusal`, or set `fallbacks`.",
  of: (set) => ({ count: [...set.refusals.values()].reduce((sum, count) => sum + count, 0), of: set.replies }),
};

const CUT_OFF: Measure = {
  id: "cut-off",
  label: "Cut off",
  cause:
    "The reply was cut off, most often by `max_tokens`, which thinking counts against. Raise it, or lower the effort.",
  of: (set) => ({ count: set.cutOff, of: set.replies }),
};

const FALLBACK: Measure = {
  id: "fallback",
  label: "Fallback answers",
  cause: "Another model answered than the one asked for. Read `response.model` before you rely on the answer.",
  of: (set) => ({ count: set.fallbacks, of: set.replies }),
};

const REJECTED: Measure = {
  id: "rejected",
  label: "Rejected (HTTP 4xx)",
  cause: "The API turned the request down. `tool-migrate verify` shows the reason at its source line.",
  of: (set) => ({ count: set.failures.rejected, of: set.replies + set.failures.rejected }),
};

const ABORTED: Measure = {
  id: "aborted",
  label: "Timeouts and aborts",
  cause:
    "The program gave up before the reply was complete. A model that thinks takes longer: raise the timeout, " +
    "stream the reply, or lower the effort.",
  of: (set) => ({ count: set.failures.aborted, of: set.requests }),
};

const FAILED: Measure = {
  id: "failed",
  label: "5xx and network",
  cause:
    "The server failed or was overloaded, or the connection broke. Look for an incident at that time, and for a " +
    "proxy that drops slow replies.",
  of: (set) => ({ count: set.failures.failed, of: set.requests }),
};

const THROTTLED: Measure = {
  id: "throttled",
  label: "Rate limited",
  cause: "Requests met a rate limit. Check the limits for this model, and whether it now takes more tokens.",
  of: (set) => ({ count: set.failures.throttled, of: set.requests }),
};

function refusedAs(category: string): Measure {
  return {
    id: `refused:${category}`,
    label: `Refusals: ${category}`,
    cause:
      category === "reasoning_extraction"
        ? "The model took the request to ask for its reasoning. Rename any tool field called `reasoning`, `thinking` or `trace`."
        : REFUSED.cause,
    of: (set) => ({ count: set.refusals.get(category) ?? 0, of: set.replies }),
  };
}

/** The measures that apply to one set of tools, given its tally in each log. `wantsData`: by a call or a schema. */
export function measuresFor(wantsData: boolean, sets: readonly SetTally[]): Measure[] {
  // A program that only extracts data never returns a result, and has no loop to blame.
  const loops = wantsData && sets.some((set) => set.returned > 0 || set.unanswered > 0);
  const categories = [...new Set(sets.flatMap((set) => [...set.refusals.keys()]))].sort();
  return [
    wantsData ? SKIPPED : TOOLLESS,
    ...(loops ? [ENDED, DROPPED, UNANSWERED] : []),
    REFUSED,
    ...categories.map(refusedAs),
    CUT_OFF,
    FALLBACK,
    REJECTED,
    THROTTLED,
    FAILED,
    ABORTED,
  ];
}
