import type { Splice } from "./result.js";

/** An edit by path and offset, so that it can be in any file. Offsets count a byte order mark. */
export interface TextEdit extends Splice {
  path: string;
}
