import type { Passage } from "../library.js";
import type { Path } from "../walk.js";

/** Stands in a path for any index, or for a key that is computed. */
export const ANY_KEY = "*";

/** Whether reading `key` takes the first step of a path. A computed key may be any. */
export function matches([step]: Path, key: string | undefined): boolean {
  return step !== undefined && (key === undefined || step === key || (step === ANY_KEY && key !== "length"));
}

export function isIndex(step: string | undefined): boolean {
  return step === ANY_KEY || /^\d+$/.test(step ?? "");
}

/** The same element, at a place in the list that is no longer known. */
export function reordered(path: Path): Path {
  return [ANY_KEY, ...path.slice(1)];
}

/** Where a value comes out of a passage; undefined if it does not go in. */
export function pathAfter({ from, to }: Passage, path: Path): Path | undefined {
  const goesIn = path.length >= from.length && from.every((key, index) => key === ANY_KEY || key === path[index]);
  return goesIn ? [...to, ...path.slice(from.length)] : undefined;
}
