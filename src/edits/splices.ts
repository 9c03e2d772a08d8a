/** Arithmetic on sorted splices that do not overlap. */
import type { Splice } from "../model/result.js";

export function applySplices(text: string, splices: readonly Splice[]): string {
  const pieces = splices.map((splice, index) => text.slice(splices[index - 1]?.end ?? 0, splice.start) + splice.text);
  return pieces.join("") + text.slice(splices.at(-1)?.end ?? 0);
}

/** The splices that lead back from the result to `text`. */
export function inverseOf(text: string, splices: readonly Splice[]): Splice[] {
  let growth = 0;
  return splices.map((splice) => {
    const start = splice.start + growth;
    growth += splice.text.length - (splice.end - splice.start);
    return { start, end: start + splice.text.length, text: text.slice(splice.start, splice.end) };
  });
}

export function shifted(splices: readonly Splice[], by: number): Splice[] {
  return splices.map(({ start, end, text }) => ({ start: start + by, end: end + by, text }));
}

/** One list that does to `text` what `first` and then `second` do. */
export function composed(text: string, first: readonly Splice[], second: readonly Splice[]): Splice[] {
  const middle = applySplices(text, first);
  // Both are ranges of the text in between: one list leads back from it, the other on.
  const all = [
    ...inverseOf(text, first).map((splice) => ({ splice, leadsBack: true })),
    ...second.map((splice) => ({ splice, leadsBack: false })),
  ].sort((a, b) => a.splice.start - b.splice.start);
  const groups: { start: number; end: number; back: Splice[]; on: Splice[] }[] = [];
  for (const { splice, leadsBack } of all) {
    let group = groups.at(-1);
    if (!group || splice.start > group.end) groups.push((group = { ...splice, back: [], on: [] }));
    group.end = Math.max(group.end, splice.end);
    (leadsBack ? group.back : group.on).push(splice);
  }
  let growth = 0;
  return groups.map(({ start, end, back, on }) => {
    const between = middle.slice(start, end);
    const { length } = applySplices(between, shifted(back, -start));
    const from = start - growth;
    growth += between.length - length;
    return { start: from, end: from + length, text: applySplices(between, shifted(on, -start)) };
  });
}
