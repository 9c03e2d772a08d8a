/** What a dialect asks for. Where it goes, and whether the other users of that code can bear it, the plan decides. */
import type { Edit } from "../edits/edit.js";
import type { Value } from "../flow/values.js";
import type { RuleName } from "../model/result.js";
import type { ts } from "../syntax/compiler.js";
import type { Hold } from "./hold.js";
import type { Note } from "./note.js";

/** A key below the objects that a request is built from, such as a call's options or a constructor's. */
export interface Key {
  of: readonly Value[];
  path: readonly string[];
}

/** JSON, or `undefined` where a package's own default must be switched off. */
export type Literal =
  | string
  | number
  | boolean
  | null
  | undefined
  | readonly Literal[]
  | { readonly [key: string]: Literal };

interface Reported {
  rule: RuleName;
  /** The `fixed` finding. */
  message: string;
}

interface Optional {
  /** What to do where no place suits. Without it the request is held. */
  otherwise?: readonly Change[];
}

interface RemoveOptions {
  /** Values that the key has only under the new id. */
  later?: readonly Value[];
  /** Only Claude reads the key, so other providers that share its place do not mind losing it. */
  claudeOnly?: boolean;
  /** The package's types lack the key, so it cannot be written again as `undefined`. */
  keyIsUntyped?: boolean;
}

interface SetOptions {
  /** The value suits the goal alone, so with a run-time model it goes behind a test of the id. */
  forGoalOnly?: boolean;
  /** Only Claude reads the key, so other providers that share its place do not mind it. */
  claudeOnly?: boolean;
  /** The package's types lack the value. */
  castToNever?: boolean;
  /** They lack the key itself, so it is spread from a constant of this name. */
  spreadFrom?: string;
  /** Members of a replaced object that stay. */
  keeps?: readonly string[];
  /** What is needed only once the value is set. */
  next?: readonly Change[];
}

export type Change =
  /** Takes the key out, or only these of its values. Requests that share it and need it keep it. */
  | ({ kind: "remove"; key: Key; only?: readonly Value[] } & RemoveOptions & Reported & Optional)
  /** Adds the key, with the objects above it, or replaces its values (`only` these, if given). */
  | ({ kind: "set"; key: Key; value: Literal; only?: readonly Value[] } & SetOptions & Reported & Optional)
  /** Code that the dialect wrote. Each request that passes through one of `shared` must ask for the same. */
  | ({ kind: "edit"; at: ts.Node; edits: readonly Edit[]; shared: readonly ts.Node[] } & Reported & Optional)
  /** Puts the sentence that asks for the forced tool, or else `sentence`, into the `system` field. */
  | ({ kind: "ask-for-call"; sentence?: string } & Optional)
  /** Raises the `maxTokens` field, for thinking or else for longer text alone. */
  | { kind: "leave-room"; thinks: boolean }
  /** Raises packages, by name, to at least these versions in the manifest that serves the file of `at`. */
  | { kind: "raise"; at: ts.Node; versions: Readonly<Record<string, string>> }
  /** A change in behaviour or cost, said once for the run. */
  | { kind: "effect"; message: string }
  | { kind: "note"; note: Note }
  | { kind: "hold"; hold: Hold };

export type ChangeOf<Kind extends Change["kind"]> = Extract<Change, { kind: Kind }>;
