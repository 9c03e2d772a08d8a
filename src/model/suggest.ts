function editDistance(a: string, b: string): number {
  let row = Array.from({ length: b.length + 1 }, (_, j) => j);
  for (let i = 0; i < a.length; i++) {
    const next = [i + 1];
    for (let j = 0; j < b.length; j++) {
      next.push(Math.min(next[j]! + 1, row[j + 1]! + 1, row[j]! + (a[i] === b[j] ? 0 : 1)));
    }
    row = next;
  }
  return row[b.length]!;
}

/** The candidate that `word` is most likely a slip for, or a part of. */
export function nearest(word: string, candidates: readonly string[]): string | undefined {
  const typed = word.toLowerCase().replace(/(?<=\d)\.(?=\d)/g, "-");
  const [best] = candidates
    .map((candidate) => ({ candidate, distance: editDistance(typed, candidate.toLowerCase()) }))
    .filter(({ candidate, distance }) => distance <= 2 || (typed.length > 3 && candidate.includes(typed)))
    .filter(({ candidate, distance }) => distance < candidate.length)
    .sort((a, b) => a.distance - b.distance);
  return best?.candidate;
}

/** One line for an unknown name. JSON quoting keeps control characters in the name off the terminal. */
export function unknown(kind: string, name: string, suggestion: string | undefined, otherwise = ""): string {
  const advice = suggestion === undefined ? otherwise : `Did you mean ${JSON.stringify(suggestion)}?`;
  return `unknown ${kind} ${JSON.stringify(name)}. ${advice}`.trimEnd();
}
