/** How each way to call Claude spells the same things. */
import type { Model } from "../claude/models.js";
import type { Edit } from "../edits/edit.js";
import type { Start } from "../flow/flow.js";
import type { Frame } from "../flow/frames.js";
import type { Value } from "../flow/values.js";
import type { ts } from "../syntax/compiler.js";
import type { CallNode } from "../syntax/nodes.js";
import type { Blocks } from "./blocks.js";
import type { Change, Key } from "./change.js";
import type { Intent } from "./intent.js";
import type { Sink } from "./sink.js";

export const FIELDS = [
  "model",
  "choice",
  "tools",
  "system",
  "messages",
  "maxTokens",
  "thinking",
  "effort",
  "temperature",
  "topP",
  "topK",
] as const;
export type Field = (typeof FIELDS)[number];

export const SAMPLING_FIELDS = ["temperature", "topP", "topK"] as const;

/** A call on a request's path, and the frame in which it is made. */
export interface Level {
  call: CallNode;
  frame: Frame;
}

/** A choice that forces a call. */
export interface Forcing {
  value: Value;
  /** The tool's name; undefined for `any`. */
  name: Value[] | undefined;
}

/** What a dialect sees of a request: one path from a caller to a sink, on one model. */
export interface Call {
  readonly sink: Sink;
  /** From the outermost caller to the sink. */
  readonly levels: readonly Level[];
  /** The frame in which the sink is called. */
  readonly frame: Frame;
  readonly outermostCall: CallNode;
  readonly body: Value;
  /** The id as written; the default, where the model is also set at run time. */
  readonly id: string | undefined;
  readonly idValue: Value | undefined;
  readonly model: Model | undefined;
  readonly forcings: readonly Forcing[];
  readonly alwaysForced: boolean;
  keyOf(field: Field): Key;
  field(field: Field): Value[];
  /** The values of a field, less the missing ones. */
  sent(field: Field): Value[];
}

/** A framework's own form of a reply. Each start leads to one part, or to one event. */
export interface Parts {
  /** The lists that hold only one reply's parts, and those in turns, which other roles fill too. */
  listed: Start[];
  inTurns: Start[];
  streamed: Start[];
  /** The parts in turns that code can send back, with their signatures. */
  replayable: Start[];
  /** The part that a thinking block becomes. It has no text unless the request asks for a summary. */
  reasoning: Record<string, unknown> & { type: string };
  /** The events that a reasoning part is streamed as. */
  reasoningEvents: Record<string, unknown>[];
  /** Reasoning is sent on to a client, among the `parts` of a message. */
  reachesClient: boolean;
}

/** A dialect whose package builds the Messages body, and takes the reply apart, by itself. */
export interface Framework {
  /** Where a field is written, if not at `paths[field]` of the body. It must not ask `call` for that field. */
  keyOf?(field: Field, call: Call): Key | undefined;
  /** The forced choices that one value of the `choice` field stands for; undefined if that cannot be seen. */
  forcingsIn(choice: Value): Forcing[] | undefined;
  /** The assistant turn that the messages can end with, where turns are not `{ role }` objects in `messages`. */
  prefillOf?(call: Call): Value | undefined;
  /** More code that the request passes through, so that an edit to it must suit this request too. */
  passesThrough?(call: Call): ts.Node[];
  /** A call, for the request's options, that is true on Claude 5 and later alone, where the id is not at hand as a string. */
  gate?(call: Call): { test: string; edits: Edit[] } | undefined;
  /** Where the parts of a reply reach the author's code. */
  parts?(call: Call): Parts;
  /** All that the request needs besides its id, with what the package sends unasked. Empty if it is fine as it is. */
  write(call: Call, intent: Intent): Change[];
}

/** How a tool choice is spelled. */
export interface Choices {
  /** One value for each kind of choice that this one can be. */
  kindsOf(choice: Value): Value[];
  isKnown(choice: Value): boolean;
  forcingsIn(choice: Value): Forcing[];
  /** The member that names the kind. Without one, a choice is told by its only key. */
  typeKey?: "type";
  /** It can limit a turn to one call. */
  limitsCalls: boolean;
}

export interface Dialect {
  framework?: Framework;
  paths: Record<Field, readonly string[]>;
  /** A second place that the API reads a field from. */
  otherPaths?: Partial<Record<Field, readonly string[]>>;
  /** From a tool's entry to its name and its schema. */
  toolName: readonly string[];
  toolSchema: readonly string[];
  /** From a reply to its blocks. */
  content: readonly string[];
  stopReason: string;
  /** What a reply says of itself besides its reason to stop. */
  facts: readonly ("model" | "stop_details")[];
  /** Set where the package parses and types the reply, not the author: the member that holds a stream's events. */
  parsedEvents?: string;
  /** The body is that of the Messages API, so its tools can be strict and it can be sent as a probe. */
  isMessagesBody: boolean;
  /** `system` and a turn's `content` can be plain strings, and user turns in a row are joined. */
  takesPlainText: boolean;
  choices: Choices;
  blocks: Blocks;
}
