import type { Place } from "./place.js";

/** Something that the analysis could not read or follow. */
export interface Gap {
  kind: /** A file that may take part was not read; `detail` says why. */
    | "unread-file"
    /** An import that leads to no file, or a name used with no import; `detail` is the specifier or the name. */
    | "unresolved"
    /** An import whose path is known only at run time may load the value's file; `detail` is the specifier. */
    | "computed-import"
    /** The markup of a component or page uses the value. */
    | "markup"
    /** The value goes into code that cannot be seen; `detail` names the callee. */
    | "escapes"
    /** A key that is known only at run time. */
    | "computed-key"
    /** Syntax that the analysis has no step for; `detail` names it. */
    | "syntax"
    /** A limit on depth or on steps was reached. */
    | "limit";
  at: Place;
  detail?: string;
}

/** There is no bare array to mistake for the whole answer. */
export type Answer<T> = { complete: true; all: T[] } | { complete: false; some: T[]; gaps: [Gap, ...Gap[]] };

export function answerOf<T>(found: T[], gaps: readonly Gap[]): Answer<T> {
  const [first, ...rest] = gaps;
  return first ? { complete: false, some: found, gaps: [first, ...rest] } : { complete: true, all: found };
}

/** What was found, for a search that may add a finding or a hold. It proves nothing. */
export function foundIn<T>(answer: Answer<T>): T[] {
  return answer.complete ? answer.all : answer.some;
}

export function gapsIn<T>(answer: Answer<T>): Gap[] {
  return answer.complete ? [] : answer.gaps;
}
