/** Observes requests made through `node:http` and `node:https`: axios, and node-fetch under SDKs before 0.50. */
import { errorMonitor } from "node:events";
import { ClientRequest, type IncomingMessage } from "node:http";
import { brotliDecompressSync, constants, unzipSync } from "node:zlib";
import { type Begin, type Exchange, quietly } from "./exchange.js";
import { describeRequest, mayBeMessages } from "./request.js";

/** Runs `before` ahead of each call of a method. Listening for `data` or `response` would change how a stream flows. */
function spy<T extends object>(target: T, method: keyof T, before: (self: T, args: unknown[]) => void): void {
  const original = target[method] as (...args: unknown[]) => unknown;
  function value(this: T, ...args: unknown[]): unknown {
    quietly(() => before(this, args));
    return original.apply(this, args);
  }
  Object.defineProperty(target, method, { value, configurable: true, writable: true });
}

/** The flush settings make the most of a body that broke off. */
function decompress(encoding: string, bytes: Buffer): Buffer {
  return encoding === "br"
    ? brotliDecompressSync(bytes, { finishFlush: constants.BROTLI_OPERATION_FLUSH })
    : unzipSync(bytes, { finishFlush: constants.Z_SYNC_FLUSH });
}

function watchResponse(response: IncomingMessage, exchange: Exchange): void {
  const encoding = response.headers["content-encoding"] ?? "identity";
  exchange.respond(response.statusCode ?? 0, response.headers["content-type"] ?? "");
  // zlib streams are asynchronous and would lose the line of a program that exits at once, so this waits for the end.
  const compressed: Buffer[] = [];
  if (encoding !== "identity")
    exchange.beforeEnd = () => exchange.write(decompress(encoding, Buffer.concat(compressed)));
  spy(response, "push", (_, [chunk]) => {
    if (chunk === null) exchange.end();
    else if (encoding === "identity") exchange.write(chunk as Buffer);
    else compressed.push(chunk as Buffer);
  });
  // A connection that the server drops destroys the response with an error; a program that has had enough gives none.
  spy(response, "destroy", (_, [error]) => exchange.end(error ? "connection_error" : "aborted"));
}

function watchRequest(request: ClientRequest, exchange: Exchange): void {
  spy(request, "emit", (_, [event, response]) => {
    if (event === "response") watchResponse(response as IncomingMessage, exchange);
  });
  spy(request, "destroy", () => exchange.end("aborted"));
  request.on(errorMonitor, () => exchange.end());
}

export function observeHttp(begin: Begin): void {
  const uploads = new WeakMap<ClientRequest, Buffer[]>();

  function collect(request: ClientRequest, [chunk, encoding]: unknown[]): void {
    if (!mayBeMessages(request.method, request.path)) return;
    const chunks = uploads.get(request) ?? [];
    uploads.set(request, chunks);
    if (chunk instanceof Uint8Array) chunks.push(Buffer.from(chunk));
    else if (typeof chunk === "string") {
      chunks.push(Buffer.from(chunk, typeof encoding === "string" ? (encoding as BufferEncoding) : "utf8"));
    }
  }

  // The prototype is reached however a library imported `request`.
  spy(ClientRequest.prototype, "write", collect);
  spy(ClientRequest.prototype, "end", (request, args) => {
    collect(request, args);
    const chunks = uploads.get(request);
    uploads.delete(request);
    const facts = chunks && describeRequest(request.path, Buffer.concat(chunks).toString());
    if (facts) watchRequest(request, begin(facts));
  });
}
