import { type Framing, framingFor } from "./framing.js";
import { FORMAT_VERSION, type Outcome, type OutcomeKind, type ReplyFacts, type RequestFacts } from "./outcome.js";
import { Reply } from "./reply.js";
import { rememberTools } from "./threads.js";

/** Who ended an exchange: the outcome, unless the reply was complete by then. */
export type Ending = "aborted" | "connection_error";

const CUT_OFF = new Set<unknown>([
  "max_tokens",
  "model_context_window_exceeded",
  "schema_enforcement_failed",
  "server_timeout",
]);

/** Runs a part of the observer, whose failure must never reach the observed program. */
export function quietly<T>(action: () => T): T | undefined {
  try {
    return action();
  } catch {
    return undefined;
  }
}

/** One request on its way to one outcome. A transport tells it what happens; no method throws. */
export class Exchange {
  /** A transport's last chance to write what it has held back. */
  beforeEnd: (() => void) | undefined;
  readonly #sent = new Date();
  readonly #reply = new Reply();
  readonly #request: RequestFacts;
  readonly #report: (outcome: Outcome) => unknown;
  #status: number | null = null;
  #framing: Framing | undefined;
  #ended = false;

  constructor(request: RequestFacts, report: (outcome: Outcome) => unknown) {
    this.#request = request;
    this.#report = report;
  }

  /** An error's body is not read: it can quote the prompt, and a client that retries never asks for it. */
  respond(status: number, contentType: string): void {
    this.#status = status;
    if (this.#failed) this.end();
    else this.#framing = framingFor(contentType, this.#request.stream, (event) => this.#reply.add(event));
  }

  write(chunk: Uint8Array): void {
    if (this.#ended) return;
    quietly(() => this.#framing?.write(chunk));
    if (this.#reply.stopped) this.end();
  }

  end(ending: Ending = "connection_error"): void {
    const { beforeEnd } = this;
    this.beforeEnd = undefined;
    if (beforeEnd) quietly(beforeEnd);
    if (this.#ended) return;
    this.#ended = true;
    quietly(() => {
      this.#framing?.end?.();
      if (this.#request.thread && this.#reply.id) rememberTools(this.#reply.id, this.#request.tools);
      const reply = this.#reply.facts(this.#request.model);
      const reported = this.#report({
        v: FORMAT_VERSION,
        time: this.#sent.toISOString(),
        outcome: this.#classify(reply, ending),
        status: this.#status,
        ...this.#request,
        ...reply,
      });
      // An async callback's rejection would otherwise end the process.
      Promise.resolve(reported).catch(() => {});
    });
  }

  get #failed(): boolean {
    return this.#status !== null && this.#status >= 300;
  }

  #classify(reply: ReplyFacts, ending: Ending): OutcomeKind {
    if (this.#failed || reply.error !== null) return "http_error";
    if (!this.#reply.stopped && reply.stop_reason === null) return ending;
    if (reply.stop_reason === "refusal") return "refused";
    if (CUT_OFF.has(reply.stop_reason)) return "cut_off";
    if (reply.called.length > 0) return "called";
    return this.#request.tools.length > 0 ? "no_call" : "no_tools";
  }
}

/** How a transport announces a request. */
export type Begin = (request: RequestFacts) => Exchange;
