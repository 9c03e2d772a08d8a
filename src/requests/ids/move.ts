import type { Model } from "../../claude/models.js";

/** A string before and after the run: an id, or something that is made from one. */
export interface Texts {
  from: string;
  to: string;
}

/** An id that moves, as it is spelled where it is written. */
export interface Move extends Texts {
  model: Model;
  goal: Model;
}
