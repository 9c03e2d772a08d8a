import type { Spot } from "../model/spot.js";
import type { ts } from "./compiler.js";
import { sourceOf } from "./source.js";

/** Something to point at: code that was parsed, or an offset in any file. */
export type Place = ts.Node | Spot;

export function isSpot(at: Place): at is Spot {
  return "offset" in at;
}

export function spotOf(at: Place): Spot {
  return isSpot(at) ? at : { path: sourceOf(at).path, offset: at.getStart() };
}
