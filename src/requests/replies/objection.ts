import type { Holder } from "../../flow/flow.js";
import type { ts } from "../../syntax/compiler.js";
import type { Trail } from "./trail.js";

/** Code that would go wrong on a specimen. */
export interface Objection {
  reason:
    | "read-by-position"
    | "blocks-counted"
    | "block-assumed"
    | "block-unexpected"
    | "delta-assumed"
    | "stream-position"
    | "prose-taken-for-answer"
    | "signature-dropped"
    | "history-edited";
  at: ts.Node;
  /** The key that is read and would be missing. */
  key?: string;
  /** Where the specimen, or a list with it, is at that point. */
  holder: Holder;
  trail: Trail;
}
