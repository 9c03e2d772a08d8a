/** The first `most` of `items` with commas between them, and how many more there are. */
export function firstFew(items: readonly string[], most: number): string {
  const rest = items.length - most;
  return items.slice(0, most).join(", ") + (rest > 0 ? ` and ${rest} more` : "");
}
