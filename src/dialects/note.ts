import type { RuleName, Status } from "../model/result.js";
import type { Place } from "../syntax/place.js";

/** A finding as a rule states it. Equal notes at one place are reported once. */
export interface Note {
  rule: RuleName;
  status: Status;
  at: Place;
  message: string;
  /** The text of a one-line `TODO(tool-migrate)` comment to put above it. */
  marker?: string;
  /** Of all notes with this marker only one is reported, as for a variable that many places read. */
  marksOnce?: boolean;
}
