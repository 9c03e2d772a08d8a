/** Lets an exchange see a response's bytes as the program reads them. `clone()` would read ahead of the program. */
import type { Ending, Exchange } from "./exchange.js";

type Bytes = ReadableStream<Uint8Array>;

/** Gives the copy what the `Response` constructor cannot set. */
function disguise(copy: Response, original: Response): Response {
  const clone = copy.clone.bind(copy);
  const { url, redirected, type, headers } = original;
  for (const [key, value] of Object.entries({ url, redirected, type, headers })) {
    Object.defineProperty(copy, key, { value, configurable: true });
  }
  const value = (): Response => disguise(clone(), original);
  return Object.defineProperty(copy, "clone", { value, configurable: true, writable: true });
}

function asByteStream(reader: ReadableStreamDefaultReader<Uint8Array>): Bytes {
  return new ReadableStream({
    type: "bytes",
    async pull(controller) {
      for (let read = await reader.read(); !read.done; read = await reader.read()) {
        // A byte stream takes no empty chunk, and takes over a chunk's buffer, which other data may share.
        if (read.value.length > 0) return controller.enqueue(new Uint8Array(read.value));
      }
      controller.close();
      controller.byobRequest?.respond(0);
    },
    cancel: (reason) => reader.cancel(reason),
  });
}

/** A real body takes readers that bring their own buffer. A byte stream is slower, so only they get one. */
function allowOwnBuffers(stream: Bytes): Bytes {
  const getReader = stream.getReader.bind(stream);
  const value = (options?: { mode?: "byob" }): unknown =>
    options?.mode === "byob" ? asByteStream(getReader()).getReader({ mode: "byob" }) : getReader();
  return Object.defineProperty(stream, "getReader", { value, configurable: true, writable: true });
}

export function tap(response: Response, exchange: Exchange, ending: () => Ending): Response {
  const reader: ReadableStreamDefaultReader<Uint8Array> | undefined = response.body?.getReader();
  if (!reader) {
    exchange.end();
    return response;
  }
  // An abort shows here even when nobody is reading.
  reader.closed.catch(() => exchange.end(ending()));
  const body = new ReadableStream<Uint8Array>(
    {
      pull: (controller) =>
        reader.read().then((read) => {
          if (read.done) {
            exchange.end();
            controller.close();
          } else {
            exchange.write(read.value);
            controller.enqueue(read.value);
          }
        }),
      cancel(reason) {
        exchange.end("aborted");
        return reader.cancel(reason);
      },
    },
    { highWaterMark: 0 },
  );
  return disguise(new Response(allowOwnBuffers(body), response), response);
}
