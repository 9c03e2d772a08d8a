/** What a run finds and would change. Every report, the CLI, the API and the transforms read this one shape. */

export const RULE_NAMES = [
  "forced-tool-choice",
  "missing-tool-call",
  "strict-tool",
  "thinking",
  "model",
  "sampling",
  "prefill",
  "content-index",
  "stringified-input",
  "sdk-version",
  "framework",
  "leftover-reference",
  "tools-not-array",
  "tool-schema",
  "tool-description",
  "too-many-tools",
  "split-tool-results",
  "dropped-tool-error",
  "fallback-model",
] as const;

export type RuleName = (typeof RULE_NAMES)[number];

/** `review` needs a person; `hint` is advice and never fails `--check`. */
export type Status = "fixed" | "review" | "hint";

export interface Location {
  /** Relative to the working directory, with forward slashes. */
  file: string;
  /** 1-based. */
  line: number;
  /** 1-based, in UTF-16 code units; a byte order mark does not count. */
  column: number;
}

export interface Finding extends Location {
  rule: RuleName;
  status: Status;
  /** What will go wrong and what to do, or what was done. One line. */
  message: string;
  /** The unedited source line and up to two on each side, with keys masked. Absent for config and env-like files. */
  excerpt?: { firstLine: number; lines: string[] };
  /** Set when this is the root cause of a hold. */
  holds?: { requests: number; reason: string; remedy: string };
  /** Set when the finding only follows from a root cause: that finding's index in `findings`. */
  cause?: number;
}

/**
 * - `migrated`: on its target model and valid there.
 * - `prepared`: has the edits that suit the old and the new model alike (`--keep-model`, or a run-time model).
 * - `held`: left whole, for the causes listed.
 * - `unchanged`: needs nothing, or was not selected.
 * - `ignored`: under an ignore comment.
 */
export type RequestState = "migrated" | "prepared" | "held" | "unchanged" | "ignored";

/** One path from a caller to the API on one model, located at its outermost caller. */
export interface RequestRecord extends Location {
  /** Such as `messages.create`, `fetch`, `Converse`, or a framework's `generateText` or `ChatAnthropic`. */
  transport: string;
  platform: "anthropic" | "bedrock" | "vertex" | "foundry";
  state: RequestState;
  /** The id before and after the run; null where it is known only at run time. */
  from: string | null;
  to: string | null;
  /** `from` is retired, so the request failed before the run. */
  retired: boolean;
  /** It forced a tool before the run. */
  forced: boolean;
  /** `--structured-output` was not given, and would turn it into a request with no call to skip. */
  suitsStructuredOutput?: boolean;
  /** Indexes into `findings` of the root causes that hold it. */
  causes: number[];
  /**
   * The Messages body as migrated, without `messages`, `system` and `metadata`, and the beta headers under `betas`.
   * Present only when asked for and when every setting is known statically.
   */
  settings?: Record<string, unknown>;
}

/** Replaces `before.slice(start, end)`. */
export interface Splice {
  start: number;
  end: number;
  text: string;
}

export interface FileChange {
  file: string;
  /** Absolute. */
  path: string;
  /** Whole texts, byte order mark included. */
  before: string;
  after: string;
  /** Sorted, and never overlapping. */
  splices: Splice[];
  /** Files with the same number work only together: write all of them or none. */
  group: number;
  /** A model id moves in it, so it is written after the others. */
  movesId: boolean;
}

export interface SkippedFile {
  file: string;
  reason: string;
}

/** A change in behaviour or cost that the edits bring, said once for the run. */
export interface Effect {
  message: string;
  requests: number;
}

/** Something that must be done before the migrated code runs, such as an install. */
export interface NextStep {
  message: string;
  /** To be run in `directory`, which is relative to the working directory. */
  command?: string;
  directory?: string;
}

/** A published price or limit that the run wrote into the project. */
export interface Figure extends Location {
  model: string;
  /** Such as `input` or `context window`. */
  name: string;
  /** As written, in the table's own unit. */
  value: string;
  /** The day on which it was read, and where. */
  asOf: string;
  source: string;
}

/** What a moved model costs, in US dollars per million tokens. */
export interface PriceChange {
  from: string;
  to: string;
  before: { input: number; output: number };
  after: { input: number; output: number };
  asOf: string;
}

/** Locations refer to the files as they were read. */
export interface Result {
  /** Findings on retired models first, then by file and position. */
  findings: Finding[];
  requests: RequestRecord[];
  changes: FileChange[];
  effects: Effect[];
  nextSteps: NextStep[];
  figures: Figure[];
  prices: PriceChange[];
  skipped: SkippedFile[];
  filesScanned: number;
}

export interface Options {
  /** Files and directories that may be changed. Default: the working directory. */
  paths?: readonly string[];
  cwd?: string;
  /** One target for every request. Default: each request's own family at 5.5. */
  to?: string;
  /** Migrate only requests on these models. */
  from?: readonly string[];
  /** Make only the edits that also suit today's model. */
  keepModel?: boolean;
  /** Also make the edits that would be held, each with a marker. */
  unsafe?: boolean;
  /** Turn a forced extraction into `output_config.format`, where no call can be skipped. */
  structuredOutput?: boolean;
  /** The prefix, such as `us`, `eu` or `global`, for Bedrock ids that have no valid one. */
  bedrockProfile?: string;
  only?: readonly RuleName[];
  skip?: readonly RuleName[];
  /** Fill in `settings` on each request. */
  settings?: boolean;
  onProgress?: (phase: string, done: number, total: number) => void;
}
