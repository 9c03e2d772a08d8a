/** One item for each key, in the order in which the keys first appear. */
export function uniqueBy<T>(items: Iterable<T>, keyOf: (item: T) => unknown): T[] {
  return [...new Map([...items].map((item) => [keyOf(item), item])).values()];
}
