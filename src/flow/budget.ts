/**
 * Bounds the work that one question may cost, so that tangled code gives "unknown" quickly instead of an answer
 * late. Work is counted in steps, never in time, so the result is the same on every machine.
 */
import { giveUpIfSpent, grantFor, pay } from "./allowance.js";

interface Budget {
  steps: number;
  /** How many times in a row the question may go on to all callers of a function. */
  callerSearches: number;
  /** It asks which function runs. Helpers are searched only where they may add or replace one. */
  forCallee?: boolean;
}

export const BUDGETS: Record<"value" | "key" | "callee" | "helper" | "condition" | "conditionAsIf", Budget> = {
  /** What a request sends. */
  value: { steps: 5000, callerSearches: 4 },
  /** Which row of a table is read. With no answer, it may be any. */
  key: { steps: 500, callerSearches: 1 },
  /** Which function a call runs. */
  callee: { steps: 300, callerSearches: 1, forCallee: true },
  /** The same, where the first try was not enough. */
  helper: { steps: 1500, callerSearches: 3, forCallee: true },
  /** How a condition comes out. */
  condition: { steps: 150, callerSearches: 0 },
  /** How it comes out for another id, on which a proof rests. */
  conditionAsIf: { steps: 300, callerSearches: 1 },
};

/** Far above what real code needs, and far below what the stack takes. */
const MAX_DEPTH = 200;
const STEPS_PER_ROW = 30;
/** One instance, as a stack trace is costly. */
const ABANDONED = new Error("over budget");

/** At 0 steps a question enters no more functions, but still finds a default nearby. At `floor` it is abandoned. */
let left: (Budget & { floor: number; tables?: Set<object> }) | undefined;
let depth = 0;
let shortcuts = 0;

export function isAsking(): boolean {
  return left !== undefined;
}

export function isAskingForCallee(): boolean {
  return left?.forCallee === true;
}

/** A question within another gets no more than the outer one has left. */
export function within<T>(budget: Budget, ask: () => T, unanswered: () => T): T {
  const [outer, outerDepth, outerShortcuts] = [left, depth, shortcuts];
  if (!outer && depth === 0) giveUpIfSpent();
  const steps = Math.max(0, Math.min(budget.steps, outer?.steps ?? Infinity));
  const callerSearches = Math.min(budget.callerSearches, outer?.callerSearches ?? Infinity);
  // An overdraft of its own at each level would let nested questions multiply without bound.
  const floor = Math.max(-budget.steps, outer ? steps - (outer.steps - outer.floor) : -Infinity);
  const own = { steps, callerSearches, forCallee: budget.forCallee ?? outer?.forCallee, floor };
  left = own;
  try {
    return ask();
  } catch (error) {
    if (error !== ABANDONED) throw error;
    shortcuts++;
    return unanswered();
  } finally {
    if (outer) outer.steps -= Math.max(0, steps - own.steps);
    // With its whole budget, this is the answer that the question always gets.
    const isWhole = steps === budget.steps && floor === -steps && callerSearches === budget.callerSearches;
    if (isWhole) shortcuts = outerShortcuts;
    [left, depth] = [outer, outerDepth];
  }
}

/** A question whose answer is cached for everyone, so that it must not depend on what the asker has left. */
export function afresh<T>(budget: Budget, ask: () => T, unanswered: () => T): T {
  const [outer, outerShortcuts] = [left, shortcuts];
  left = undefined;
  try {
    return within(budget, ask, unanswered);
  } finally {
    [left, shortcuts] = [outer, outerShortcuts];
  }
}

/** `had` is what its question had to spend, if more might have given a better answer. */
export interface Cached<T> {
  answer: T;
  had?: Budget;
}

/** An answer that was cut short still serves those who have little more to spend. */
function serves({ had }: Cached<unknown>): boolean {
  if (!had) return true;
  const { steps, callerSearches, forCallee } = left ?? BUDGETS.value;
  return callerSearches <= had.callerSearches && steps <= 2 * had.steps && (forCallee === true || !had.forCallee);
}

/** Computes an answer once for each size of budget. While that goes on, the same question gets `meanwhile`. */
export function cached<K, T>(cache: Map<K, Cached<T>>, key: K, compute: () => T, meanwhile: T): T {
  const known = cache.get(key);
  if (known && serves(known)) {
    if (known.had) shortcuts++;
    return known.answer;
  }
  const [before, { steps, callerSearches, forCallee }] = [shortcuts, left ?? BUDGETS.value];
  let result = known;
  cache.set(key, { answer: meanwhile });
  try {
    const answer = compute();
    const hadEnoughSteps = left !== undefined && left.steps > BUDGETS.callee.steps;
    const had = { steps: hadEnoughSteps ? Infinity : Math.max(steps, 0), callerSearches, forCallee };
    result = shortcuts === before ? { answer } : { answer, had };
    return answer;
  } finally {
    if (result) cache.set(key, result);
    else cache.delete(key);
  }
}

export function noteShortcut(): void {
  shortcuts++;
}

/** A question gets steps for each row of a table, once, so that a long one is not cut short. */
export function allowFor(table: object, rows: number): void {
  grantFor(table, rows);
  if (!left || left.tables?.has(table)) return;
  (left.tables ??= new Set()).add(table);
  left.steps += STEPS_PER_ROW * rows;
}

export function spend(steps: number): void {
  pay(steps);
  if (left && (left.steps -= steps) < left.floor) throw ABANDONED;
}

/** Whether the question may still enter a function. */
export function canGoOn(): boolean {
  if (!left || left.steps > 0) return true;
  shortcuts++;
  return false;
}

/** One step into the values of something; long lists of values cost more, as each is passed on. */
export function step<T>(work: () => T[]): T[] {
  if (depth >= MAX_DEPTH) throw ABANDONED;
  spend(1);
  depth++;
  const result = work();
  depth--;
  spend(result.length >> 2);
  return result;
}

/**
 * Runs `work` on what a search for callers finds; undefined if the question cannot afford that. The search itself is
 * cached and serves everyone, so it is not charged.
 */
export function overCallers<C extends { calls: unknown[] }, T>(
  search: () => C,
  work: (callers: C) => T,
): T | undefined {
  const own = left;
  if (!own) return work(search());
  if (own.callerSearches === 0) shortcuts++;
  if (own.callerSearches === 0 || !canGoOn()) return undefined;
  own.callerSearches--;
  left = { steps: Infinity, callerSearches: own.callerSearches, forCallee: true, floor: 0 };
  try {
    const before = shortcuts;
    const callers = search();
    [left, shortcuts] = [own, before];
    // Each caller brings steps of its own, so that a function with many is not cut short.
    own.steps += 50 * callers.calls.length;
    return work(callers);
  } finally {
    left = own;
    own.callerSearches++;
  }
}
