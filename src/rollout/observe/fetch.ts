/** Observes requests made through `fetch`. */
import { type Begin, type Ending, type Exchange, quietly } from "./exchange.js";
import { utf8 } from "./framing.js";
import { describeRequest, mayBeMessages } from "./request.js";
import { tap } from "./tap.js";

export type Fetch = (input: string | URL | Request, init?: RequestInit) => Promise<Response>;

/** A streamed upload is left unread: a second reader would undo its back-pressure. */
function bodyText(request: Request | undefined, body: RequestInit["body"]): string | Promise<string> | undefined {
  if (typeof body === "string") return body;
  if (body instanceof ArrayBuffer || ArrayBuffer.isView(body)) return utf8.decode(body as Uint8Array);
  if (body instanceof Blob) return body.text();
  return body ? undefined : request?.clone().text();
}

async function follow(
  sent: Promise<Response>,
  begun: Promise<Exchange | undefined>,
  signal: AbortSignal | null | undefined,
): Promise<Response> {
  const ending = (): Ending => (signal?.aborted ? "aborted" : "connection_error");
  let response: Response;
  try {
    response = await sent;
  } catch (error) {
    void begun.then((exchange) => exchange?.end(ending()));
    throw error;
  }
  void begun
    .then((exchange) => exchange?.respond(response.status, response.headers.get("content-type") ?? ""))
    .catch(() => {});
  // Only a success waits for the request's body to be read: a failure can come in the middle of the upload.
  const exchange = quietly(() => response.ok) && (await begun);
  return (exchange && quietly(() => tap(response, exchange, ending))) || response;
}

export function observeFetch(send: Fetch, begin: Begin): Fetch {
  return (input, init) => {
    const watched = quietly(() => {
      const request = typeof input === "object" && "url" in input ? input : undefined;
      const url = request?.url ?? String(input as string | URL);
      const body = mayBeMessages(init?.method ?? request?.method ?? "GET", url) && bodyText(request, init?.body);
      if (!body) return undefined;
      const start = (json: string): Exchange | undefined => {
        const facts = describeRequest(url, json);
        return facts && begin(facts);
      };
      const begun = typeof body === "string" ? Promise.resolve(start(body)) : body.then(start).catch(() => undefined);
      return { begun, signal: init?.signal ?? request?.signal };
    });
    const sent = send(input, init);
    return watched ? follow(sent, watched.begun, watched.signal) : sent;
  };
}
