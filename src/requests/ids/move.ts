import type { ts } from "../../syntax/compiler.js";
import type { Hold } from "../../plan/job.js";

export interface Move {
  /** The expression that holds the id. */
  literal: ts.Node;
  from: string;
  to: string;
}

/** Code whose behaviour depends on the id. */
export interface Dependent extends Hold {
  /** With the new id it still runs, though perhaps with a wrong figure. */
  survives: boolean;
  /** It moves with the id, so it is reported and holds nothing. */
  follows?: boolean;
}
