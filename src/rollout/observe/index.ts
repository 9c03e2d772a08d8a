/** `tool-migrate/observe`. It imports no package and no Node module, so that it runs wherever `fetch` does. */
import { Exchange } from "./exchange.js";
import { type Fetch, observeFetch } from "./fetch.js";
import type { Outcome } from "./outcome.js";

export type { Fetch } from "./fetch.js";
export { FORMAT_VERSION, type Outcome, type OutcomeKind, type Tokens } from "./outcome.js";

export interface ObserveOptions {
  /** Called once for each Messages request. It is not awaited, and what it throws or rejects with is dropped. */
  onOutcome: (outcome: Outcome) => unknown;
  /** What sends the requests. It must return a standard `Response`. Default: the global `fetch`. */
  fetch?: Fetch;
}

/** A `fetch` that reports what became of each Messages request: `new Anthropic({ fetch: observe({ onOutcome }) })`. */
export function observe({ onOutcome, fetch: send = (input, init) => fetch(input, init) }: ObserveOptions): Fetch {
  return observeFetch(send, (request) => new Exchange(request, onOutcome));
}
