/** The one place where tool-migrate uses the network. */
import { setTimeout as sleep } from "node:timers/promises";
import Anthropic, { APIError } from "@anthropic-ai/sdk";
import { messageOf, UsageError } from "../../model/errors.js";
import type { Fields } from "../observe/json.js";
import { PLACEHOLDER } from "./checks.js";

/** 100 requests a minute, the endpoint's limit on the lowest usage tier. */
const PAUSE_MS = 600;
/** The SDK waits as long as `retry-after` says, and backs off where there is none. */
const RETRIES = 4;
const TIMEOUT_MS = 30_000;

/** What the API holds against the request itself. Any other failure would meet every request alike. */
function objection(error: unknown): string | undefined {
  if (!(error instanceof APIError)) return undefined;
  const message = error.apiMessage ?? error.message;
  const isUnknownModel = error.status === 404 && /\bmodel\b/i.test(message);
  return isUnknownModel || [400, 413, 422].includes(error.status) ? `${error.status} ${message}` : undefined;
}

export class Endpoint {
  readonly #client: Anthropic;
  /** Without the path, query and password that a gateway's URL may hold. */
  readonly origin: string;
  #due = 0;

  constructor() {
    if (!process.env.ANTHROPIC_API_KEY?.trim() && !process.env.ANTHROPIC_AUTH_TOKEN?.trim()) {
      throw new UsageError("verify needs your key in ANTHROPIC_API_KEY. Nothing was sent.");
    }
    this.#client = new Anthropic({ maxRetries: RETRIES, timeout: TIMEOUT_MS });
    const { baseURL } = this.#client;
    if (!/^https?:/i.test(baseURL) || !URL.canParse(baseURL)) {
      throw new UsageError("ANTHROPIC_BASE_URL is not an http or https URL. Nothing was sent.");
    }
    this.origin = new URL(baseURL).origin;
  }

  /** The API's objection to these settings, if it has one. */
  async check(settings: Fields): Promise<string | undefined> {
    await sleep(Math.max(0, this.#due - performance.now()));
    this.#due = performance.now() + PAUSE_MS;
    // The settings are the user's, and whether they fit the type is what is being asked.
    const body = {
      ...settings,
      messages: [{ role: "user", content: PLACEHOLDER }],
    } as Anthropic.MessageCountTokensParams;
    try {
      await (settings.betas ? this.#client.beta.messages.countTokens(body) : this.#client.messages.countTokens(body));
      return undefined;
    } catch (error) {
      const found = objection(error);
      if (found) return found;
      throw new Error(`verify stopped, as ${this.origin} gave no verdict: ${messageOf(error)}`, { cause: error });
    }
  }
}
