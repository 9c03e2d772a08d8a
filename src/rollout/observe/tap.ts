/** Lets an exchange see a response's bytes as the program reads them. `clone()` would read ahead of the program. */
import { type Ending, type Exchange, quietly } from "./exchange.js";

type Bytes = ReadableStream<Uint8Array>;
type Controller = ReadableStreamDefaultController<Uint8Array> | ReadableByteStreamController;

/** Gives the copy what the `Response` constructor cannot set, or refuses, as it does a reason phrase in UTF-8. */
function disguise(copy: Response, original: Response): Response {
  const clone = copy.clone.bind(copy);
  const { url, redirected, type, headers, statusText } = original;
  for (const [key, value] of Object.entries({ url, redirected, type, headers, statusText })) {
    Object.defineProperty(copy, key, { value, configurable: true });
  }
  const value = (): Response => disguise(clone(), original);
  return Object.defineProperty(copy, "clone", { value, configurable: true, writable: true });
}

/** Only a byte stream takes readers that bring their own buffer. */
function isByteStream(stream: Bytes): boolean {
  const reader = quietly(() => stream.getReader({ mode: "byob" }));
  reader?.releaseLock();
  return reader !== undefined;
}

/** A stream of the same kind as `source`, which it reads only when it is itself read. */
function relay(source: Bytes, reader: () => ReadableStreamDefaultReader<Uint8Array>, exchange: Exchange): Bytes {
  const isBytes = isByteStream(source);
  async function pull(controller: Controller): Promise<void> {
    // A byte stream takes over each chunk's buffer. One that came out of a byte stream shares it with nothing.
    const { done, value } = await reader().read();
    if (!done) {
      exchange.write(value);
      return controller.enqueue(value);
    }
    exchange.end();
    controller.close();
    if ("byobRequest" in controller) controller.byobRequest?.respond(0);
  }
  function cancel(reason: unknown): Promise<void> {
    exchange.end("aborted");
    return reader().cancel(reason);
  }
  const backPressure = { highWaterMark: 0 };
  return isBytes
    ? new ReadableStream({ type: "bytes", pull, cancel }, backPressure)
    : new ReadableStream<Uint8Array>({ pull, cancel }, backPressure);
}

/** The body is locked last: if any step throws, the caller can still hand on the response as it came. */
export function tap(response: Response, exchange: Exchange, ending: () => Ending): Response {
  const source: Bytes | null = response.body;
  if (!source) {
    exchange.end();
    return response;
  }
  const { status, headers } = response;
  const body = relay(source, () => reader, exchange);
  const copy = disguise(new Response(body, { status, headers }), response);
  const reader: ReadableStreamDefaultReader<Uint8Array> = source.getReader();
  // An abort shows here even when nobody is reading.
  reader.closed.catch(() => exchange.end(ending()));
  return copy;
}
