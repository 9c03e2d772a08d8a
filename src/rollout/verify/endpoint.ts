/** Asks the token-counting endpoint for its verdict on a request. */
import { setTimeout as sleep } from "node:timers/promises";
import Anthropic, { APIConnectionError, APIError } from "@anthropic-ai/sdk";
import { messageOf, UsageError } from "../../model/errors.js";
import { type Fields, fields } from "../observe/json.js";
import { PLACEHOLDER } from "./checks.js";

/** 100 requests a minute, the endpoint's limit on the lowest usage tier. */
const PAUSE_MS = 600;
const RETRIES = 4;
const FIRST_BACKOFF_MS = 500;
const LONGEST_WAIT_MS = 60_000;
const TIMEOUT_MS = 30_000;
const MOST_QUOTED = 300;

/** The API answers these with a 400 too. */
const ABOUT_THE_ACCOUNT = /credit balance|usage limits?|spend(?:ing)? limit|organization has been disabled/i;

function apiMessageOf(error: APIError): string {
  return error.apiMessage ?? error.message;
}

function isUnknownModel(error: APIError): boolean {
  return error.status === 404 && /\bmodel\b/i.test(apiMessageOf(error));
}

function mayBeAboutRequest(error: APIError): boolean {
  return [400, 413, 422].includes(error.status ?? 0) && !ABOUT_THE_ACCOUNT.test(apiMessageOf(error));
}

function isTransient(error: APIError): boolean {
  const status = error.status ?? 0;
  return error instanceof APIConnectionError || status >= 500 || [408, 409, 429].includes(status);
}

/** What the server asks for, in milliseconds, seconds or as a date. */
function askedWait({ headers }: APIError): number | undefined {
  const after = headers?.get("retry-after") ?? "";
  const forms = [
    parseFloat(headers?.get("retry-after-ms") ?? ""),
    Number(after || NaN) * 1000,
    Date.parse(after) - Date.now(),
  ];
  return forms.find((wait) => wait >= 0);
}

export class Endpoint {
  readonly #client: Anthropic;
  /** Without the path, query and password that a gateway's URL may hold. */
  readonly origin: string;
  /** The models for which the endpoint has counted some request. */
  readonly #answered = new Set<unknown>();
  #due = 0;

  constructor(private readonly tell: (text: string) => void) {
    if (!process.env.ANTHROPIC_API_KEY?.trim() && !process.env.ANTHROPIC_AUTH_TOKEN?.trim()) {
      throw new UsageError("verify needs your key in ANTHROPIC_API_KEY. Nothing was sent.");
    }
    // A redirect would carry the key to wherever it points.
    this.#client = new Anthropic({ maxRetries: 0, timeout: TIMEOUT_MS, fetchOptions: { redirect: "manual" } });
    const { baseURL } = this.#client;
    if (!/^https?:/i.test(baseURL) || !URL.canParse(baseURL)) {
      throw new UsageError("ANTHROPIC_BASE_URL is not an http or https URL. Nothing was sent.");
    }
    this.origin = new URL(baseURL).origin;
  }

  /** The API's objection to these settings, if it has one. Throws on a failure that would meet any request. */
  async check(settings: Fields): Promise<string | undefined> {
    try {
      return await this.#objection(settings);
    } catch (error) {
      const reason = this.#withoutKey(messageOf(error)).slice(0, MOST_QUOTED);
      throw new Error(`verify stopped, as ${this.origin} gave no verdict: ${reason}`, { cause: error });
    }
  }

  async #objection(settings: Fields): Promise<string | undefined> {
    try {
      await this.#countPatiently(settings);
      return undefined;
    } catch (error) {
      if (!(error instanceof APIError) || !(isUnknownModel(error) || mayBeAboutRequest(error))) throw error;
      // The settings are to blame only if the same model is counted without them.
      const { model } = settings;
      if (!isUnknownModel(error) && !this.#answered.has(model)) await this.#countPatiently({ model });
      return this.#withoutKey(`${error.status} ${apiMessageOf(error)}`);
    }
  }

  async #countPatiently(settings: Fields): Promise<void> {
    for (let attempt = 0; ; attempt++) {
      try {
        return await this.#count(settings);
      } catch (error) {
        if (!(error instanceof APIError) || !isTransient(error) || attempt === RETRIES) throw error;
        await this.#wait(error, askedWait(error) ?? FIRST_BACKOFF_MS * 2 ** attempt);
      }
    }
  }

  async #wait({ status }: APIError, milliseconds: number): Promise<void> {
    const seconds = Math.ceil(milliseconds / 1000);
    if (milliseconds > LONGEST_WAIT_MS)
      throw new Error(`${status}, and it asks for a wait of ${seconds} s. Try again later.`);
    this.tell(`${status === undefined ? "No answer" : `Got a ${status}`}. Trying again in ${seconds} s.`);
    await sleep(milliseconds);
  }

  async #count(settings: Fields): Promise<void> {
    await sleep(Math.max(0, this.#due - performance.now()));
    this.#due = performance.now() + PAUSE_MS;
    // The settings are the user's, and whether they fit the type is what is being asked.
    const body = {
      ...settings,
      messages: [{ role: "user", content: PLACEHOLDER }],
    } as Anthropic.MessageCountTokensParams;
    const { messages } = settings.betas ? this.#client.beta : this.#client;
    const answer: unknown = await messages.countTokens(body);
    if (typeof fields(answer).input_tokens !== "number") {
      throw new Error("its answer holds no token count. A proxy or a sign-in page may stand in the way.");
    }
    this.#answered.add(settings.model);
  }

  /** A gateway may quote the key that it was sent. */
  #withoutKey(text: string): string {
    const { apiKey, authToken } = this.#client;
    return [apiKey, authToken].reduce<string>((rest, key) => (key ? rest.replaceAll(key, "***") : rest), text);
  }
}
