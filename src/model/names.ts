import { firstFew } from "./first-few.js";

const MAX_LISTED = 4;

export function listOf(items: readonly string[]): string {
  return firstFew(items, MAX_LISTED);
}

/** A name from the user's code. JSON escapes keep it on one line. */
export function quoted(name: string): string {
  return `\`${JSON.stringify(name).slice(1, -1)}\``;
}
