/** The outcome log is a stored format. Adding a field keeps the version; changing a field's meaning raises it. */
export const FORMAT_VERSION = 1;

export const OUTCOME_KINDS = [
  "called",
  "no_call",
  "no_tools",
  "refused",
  "cut_off",
  "http_error",
  "connection_error",
  "aborted",
] as const;

export type OutcomeKind = (typeof OUTCOME_KINDS)[number];

export interface RequestFacts {
  /** The model asked for. */
  model: string;
  stream: boolean;
  /** The request is part of a thread that the server holds. */
  thread: boolean;
  /** The names of the tools offered. */
  tools: string[];
  /** The `type` of `tool_choice`. */
  tool_choice: string | null;
  /** The request asks for a reply in a JSON schema. Absent otherwise. */
  structured?: true;
  /** How many tool results the request brings back. */
  results: number;
  /** How many calls of the last assistant turn it brings no result for. */
  unanswered: number;
}

export interface Tokens {
  input: number;
  output: number;
  cache_read: number;
  cache_write: number;
}

export interface ReplyFacts {
  answered_by: string | null;
  /** The names of the tools called, without calls that were left incomplete or that a fallback replaced. */
  called: string[];
  /** The `type` of each content block, in order. */
  blocks: string[];
  stop_reason: string | null;
  refusal_category: string | null;
  /** Another model than the one asked for gave the answer. */
  fallback: boolean;
  /** The type of an error that arrived inside a stream. */
  error: string | null;
  tokens: Tokens | null;
}

/** What became of one HTTP request to the Messages API. It never holds a prompt, a tool input or a header. */
export interface Outcome extends RequestFacts, ReplyFacts {
  v: typeof FORMAT_VERSION;
  /** When the request was sent, in ISO 8601. */
  time: string;
  outcome: OutcomeKind;
  /** The HTTP status, if a response began. */
  status: number | null;
}
