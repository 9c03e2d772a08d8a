import type { ts } from "../syntax/compiler.js";
import type { RuleName, Status } from "../model/result.js";

/** A place in a file that need not be parsed. Offsets count a byte order mark. */
export interface Spot {
  path: string;
  offset: number;
}

/** A finding as a rule states it. Equal notes at one place are reported once. */
export interface Note {
  rule: RuleName;
  status: Status;
  at: ts.Node | Spot;
  message: string;
  /** The text of a one-line `TODO(tool-migrate)` comment to put above it. */
  marker?: string;
  /** Of all notes with this marker only the first gets it, as for a variable that many places read. */
  marksOnce?: boolean;
}
