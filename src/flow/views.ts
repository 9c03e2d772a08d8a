import type { Passage } from "./library.js";
import { ANY_KEY } from "./steps/paths.js";
import type { Keys } from "./values.js";

/** How an expression stands to the object: it is the part at `path`, or has that part `inside` keys down. */
export interface View {
  path: Keys;
  inside: Keys;
  /** It was taken from a container in which it has no certain place. */
  maybe?: boolean;
}

/** Undefined if the object is not under that key. */
export function member({ path, inside, maybe }: View, key: string | undefined): View | undefined {
  if (inside.length === 0) return { path: [...path, key], inside, maybe };
  const matches = key === undefined || inside[0] === undefined || inside[0] === key;
  return matches
    ? { path, inside: inside.slice(1), maybe: maybe || key === undefined || inside[0] === undefined }
    : undefined;
}

export function within({ path, inside, maybe }: View, key: string | undefined): View {
  return { path, inside: [key, ...inside], maybe };
}

/** Undefined if the object does not go into the passage. */
export function viewAfter({ from, to }: Passage, view: View): View | undefined {
  const asKey = (key: string): string | undefined => (key === ANY_KEY ? undefined : key);
  const taken = from.map(asKey).reduce<View | undefined>((it, key) => it && member(it, key), view);
  return taken && to.map(asKey).reduceRight(within, taken);
}
