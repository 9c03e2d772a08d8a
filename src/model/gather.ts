/** As `flatMap`, which V8 runs several times slower than a loop. For the steps that every question takes. */
export function gather<T, U>(items: readonly T[], partsOf: (item: T) => readonly U[]): U[] {
  const all: U[] = [];
  for (const item of items) for (const part of partsOf(item)) all.push(part);
  return all;
}
