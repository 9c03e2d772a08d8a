/** Intervals and tests for counts and means. Every interval is two-sided at 95%. */

const Z = 1.959964;

/** The most often that a comparison of two logs of the same behaviour may report any rise. */
export const ALPHA = 0.05;

/** Under this many values, a mean of skewed counts is too far from normal for its interval to hold. */
export const FEWEST_FOR_MEAN = 50;

export interface Proportion {
  count: number;
  of: number;
}

export interface Estimate {
  value: number;
  low: number;
  high: number;
}

function wilsonBound(count: number, of: number, sign: 1 | -1): number {
  const margin = Z * Math.sqrt((count * (of - count)) / of + Z ** 2 / 4);
  return (count + Z ** 2 / 2 + sign * margin) / (of + Z ** 2);
}

/** Wilson's score interval. Without the continuity correction of a half, it is too narrow for rare failures. */
export function rateInterval({ count, of }: Proportion): Estimate {
  return {
    value: count / of,
    low: count === 0 ? 0 : wilsonBound(count - 0.5, of, -1),
    high: count === of ? 1 : wilsonBound(count + 0.5, of, 1),
  };
}

/** `after` minus `before`, by Newcombe's hybrid score method. */
export function differenceInterval(before: Estimate, after: Estimate): Estimate {
  const value = after.value - before.value;
  return {
    value,
    low: value - Math.hypot(after.value - after.low, before.high - before.value),
    high: value + Math.hypot(after.high - after.value, before.value - before.low),
  };
}

/** Stirling's series is good to ten digits from 20 on. */
function logFactorial(n: number): number {
  if (n < 20) return n < 2 ? 0 : Math.log(n) + logFactorial(n - 1);
  return n * Math.log(n) - n + Math.log(2 * Math.PI * n) / 2 + 1 / (12 * n) - 1 / (360 * n ** 3);
}

function logChoose(n: number, k: number): number {
  return logFactorial(n) - logFactorial(k) - logFactorial(n - k);
}

/** Fisher's exact test, one-sided: how often so many of the events would fall in `after` if the rates were equal. */
export function riseProbability(before: Proportion, after: Proportion): number {
  const events = before.count + after.count;
  const all = logChoose(before.of + after.of, events);
  let sum = 0;
  for (let k = after.count; k <= Math.min(events, after.of); k++) {
    const term = Math.exp(logChoose(after.of, k) + logChoose(before.of, events - k) - all);
    // Only far past the peak is a term this small beside the sum.
    if (term < sum * 1e-16) break;
    sum += term;
  }
  return Math.min(1, sum);
}

/**
 * Whether any split of these events between the logs could count as a rise. Tests that cannot are left out of the
 * correction, where they would only blunt the others. This looks at totals alone, so it biases nothing (Tarone, 1990).
 */
export function canShowRise(before: Proportion, after: Proportion): boolean {
  const events = before.count + after.count;
  const count = Math.min(events, after.of);
  return riseProbability({ count: events - count, of: before.of }, { count, of: after.of }) <= ALPHA;
}

/** Holm's correction for many tests, which holds however they depend on each other. Keeps the order. */
export function holm(probabilities: readonly number[]): number[] {
  const adjusted = [...probabilities];
  const ranked = [...probabilities.entries()].sort(([, a], [, b]) => a - b);
  let most = 0;
  for (const [rank, [index, probability]] of ranked.entries()) {
    most = Math.max(most, Math.min(1, (ranked.length - rank) * probability));
    adjusted[index] = most;
  }
  return adjusted;
}

/** A running mean and variance, by Welford's method. */
export class Moments {
  count = 0;
  mean = 0;
  #squares = 0;

  add(value: number): void {
    const step = value - this.mean;
    this.mean += step / ++this.count;
    this.#squares += step * (value - this.mean);
  }

  /** The standard error as a share of the mean. Null where no interval would hold. */
  get relativeError(): number | null {
    if (this.count < FEWEST_FOR_MEAN || this.mean === 0) return null;
    return Math.sqrt(this.#squares / (this.count - 1) / this.count) / this.mean;
  }
}

/** On the log scale, which keeps the bounds positive and leans the way that token counts do. */
function scaled(value: number, relativeError: number): Estimate {
  const factor = Math.exp(Z * relativeError);
  return { value, low: value / factor, high: value * factor };
}

export function meanInterval({ mean, relativeError }: Moments): Estimate | null {
  return relativeError === null ? null : scaled(mean, relativeError);
}

/** The mean of `after` over that of `before`, by the delta method. */
export function ratioInterval(before: Moments, after: Moments): Estimate | null {
  if (before.relativeError === null || after.relativeError === null) return null;
  return scaled(after.mean / before.mean, Math.hypot(before.relativeError, after.relativeError));
}
