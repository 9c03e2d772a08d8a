import { readFileSync } from "node:fs";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { setImmediate } from "node:timers/promises";
import fc from "fast-check";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { type Fetch, observe, type Outcome } from "../../src/rollout/observe/index.js";
import { type Block, events, reply, serverSentEvent } from "../support/api-replies.js";
import { listen, startApiServer } from "../support/api-server.js";
import { CHECKOUT } from "../support/sandbox.js";

const ENDPOINT = "http://127.0.0.1/v1/messages";
const body = {
  model: "claude-sonnet-5-5",
  max_tokens: 100,
  tools: [{ name: "lookup", input_schema: { type: "object", properties: { city: { const: "Zürich 🌍" } } } }],
  messages: [{ role: "user", content: "Call lookup." }],
};
const message = reply(body, "answer");
const stream = events(message, body.model);
const post = (extra: object = {}): RequestInit => ({ method: "POST", body: JSON.stringify({ ...body, ...extra }) });
const sse = (all: Block[]): string => all.map(serverSentEvent).join("");

function watch(send?: Fetch): { fetch: Fetch; outcomes: Outcome[] } {
  const outcomes: Outcome[] = [];
  return { outcomes, fetch: observe({ fetch: send, onOutcome: (outcome) => outcomes.push(outcome) }) };
}

async function outcomesOf(answer: string, init = post(), url = ENDPOINT): Promise<Outcome[]> {
  const { fetch, outcomes } = watch(async () => new Response(answer));
  expect(await (await fetch(url, init)).text()).toBe(answer);
  return outcomes;
}

/** The checksums are left at zero, as the observer does not read them. */
function awsFrame(event: Block): Buffer {
  const headers = Buffer.from("\x0b:event-type\x07\x00\x05chunk");
  const payload = Buffer.from(JSON.stringify({ bytes: Buffer.from(JSON.stringify(event)).toString("base64") }));
  const frame = Buffer.concat([Buffer.alloc(12), headers, payload, Buffer.alloc(4)]);
  frame.writeUInt32BE(frame.length, 0);
  frame.writeUInt32BE(headers.length, 4);
  return frame;
}

test.each([
  ["JSON", "application/json", Buffer.from(JSON.stringify(message))],
  ["events", "text/event-stream", Buffer.from(sse(stream))],
  ["events with CRLF", "text/plain", Buffer.from(sse(stream).replaceAll("\n", "\r\n"))],
  ["AWS frames", "application/vnd.amazon.eventstream", Buffer.concat(stream.map(awsFrame))],
])("%s cut into any chunks gives the same bytes and outcome", async (name, type, bytes) => {
  const property = fc.asyncProperty(fc.array(fc.nat(bytes.length), { maxLength: 40 }), async (cuts) => {
    const edges = [0, ...cuts.toSorted((a, b) => a - b)];
    const chunks = edges.map((start, index) => bytes.subarray(start, edges[index + 1]));
    const headers = { "content-type": type };
    const { fetch, outcomes } = watch(async () => new Response(ReadableStream.from(chunks), { headers }));
    const response = await fetch(ENDPOINT, post({ stream: name !== "JSON" }));
    expect(bytes.equals(Buffer.from(await response.arrayBuffer()))).toBe(true);
    expect(outcomes).toMatchObject([
      { outcome: "called", blocks: ["thinking", "text", "tool_use"], tokens: { output: message.usage.output_tokens } },
    ]);
  });
  await fc.assert(property, { seed: 5, numRuns: 60 });
});

describe("which requests are observed", () => {
  const platform = post({ model: undefined, anthropic_version: "2023" });

  test.each([
    ["/v1/messages?beta=true", post(), "claude-sonnet-5-5"],
    ["/model/us.anthropic.claude-haiku-4-5-v1%3A0/invoke", platform, "us.anthropic.claude-haiku-4-5-v1:0"],
    ["/v1/projects/p/publishers/anthropic/models/claude-sonnet-5-5:rawPredict", platform, "claude-sonnet-5-5"],
    ["/v1/messages", { method: "post", body: Buffer.from(JSON.stringify(body)) }, "claude-sonnet-5-5"],
    ["/v1/messages", { method: "POST", body: new Blob([JSON.stringify(body)]) }, "claude-sonnet-5-5"],
  ])("%s is", async (path, init, model) => {
    expect(await outcomesOf(JSON.stringify(message), init, `http://127.0.0.1${path}`)).toMatchObject([{ model }]);
  });

  test.each([
    ["/v1/messages/batches", post()],
    ["/v1/chat/completions?next=/v1/messages", post()],
    ["/v1/publishers/anthropic/models/count-tokens:rawPredict", post()],
    ["/model/meta.llama/invoke", post({ model: undefined })],
    ["/channels/1/messages", { method: "POST", body: '{"content":"hello"}' }],
    ["/v1/messages", { method: "POST", body: "not JSON" }],
    ["/v1/messages", undefined],
  ])("%s is passed through as it is", async (path, init) => {
    const response = new Response("{}");
    const { fetch, outcomes } = watch(async () => response);
    expect(await fetch(`http://127.0.0.1${path}`, init)).toBe(response);
    expect(outcomes).toEqual([]);
  });
});

describe("what a reply counts as", () => {
  const start = stream[0] as Block;
  const call = { type: "content_block_start", content_block: { type: "tool_use", name: "lookup" } };
  const fallback = { type: "content_block_start", content_block: { type: "fallback", to: { model: "other" } } };
  const end = { type: "message_delta", delta: { stop_reason: "end_turn" } };

  test.each([
    [
      "an error event",
      [{ type: "error", error: { type: "overloaded_error" } }],
      { outcome: "http_error", error: "overloaded_error" },
    ],
    ["a stream that just ends", [call], { outcome: "connection_error" }],
    ["an incomplete call", [call, { type: "content_block_stop", incomplete: true }, end], { outcome: "no_call" }],
    ["a call that a fallback replaced", [call, fallback, end], { outcome: "no_call", answered_by: "other" }],
  ])("%s", async (_, rest, expected) => {
    expect(await outcomesOf(sse([start, ...rest]), post({ stream: true }))).toMatchObject([expected]);
  });

  test.each([
    ["claude-haiku-4-5", "claude-haiku-4-5-20251001", false],
    ["my-deployment", "claude-sonnet-5-5", false],
    ["claude-opus-5-5", "claude-opus-4-8", true],
  ])("asked %s, answered by %s: fallback is %s", async (model, answered, fallback) => {
    expect(await outcomesOf(JSON.stringify({ ...message, model: answered }), post({ model }))).toMatchObject([
      { fallback },
    ]);
  });

  test("tools that are not an array were not sent", async () => {
    const answer = JSON.stringify(reply(body, "skip"));
    expect(await outcomesOf(answer, post({ tools: { tools: body.tools } }))).toMatchObject([{ outcome: "no_tools" }]);
  });
});

describe("the program cannot tell", () => {
  async function stalled(): Promise<{ url: string; drop: () => void }> {
    let drop = (): void => {};
    const server = await listen((_, response) => {
      response.write(sse(stream.slice(0, 3)));
      drop = () => response.destroy();
    });
    onTestFinished(() => server.close());
    return { url: `${server.url}/v1/messages`, drop: () => drop() };
  }

  test("a Request is sent whole, and the response and its clone keep their properties", async () => {
    const api = await startApiServer();
    onTestFinished(() => api.close());
    const { fetch, outcomes } = watch();
    const url = `${api.url}/v1/messages`;
    const response = await fetch(new Request(url, post()));
    for (const copy of [response.clone(), response]) {
      expect(copy).toBeInstanceOf(Response);
      expect([copy.url, copy.type, copy.statusText, copy.headers.get("request-id")]).toEqual([
        url,
        "basic",
        "OK",
        "req_01",
      ]);
      expect(await copy.json()).toEqual(message);
    }
    expect(outcomes).toMatchObject([{ outcome: "called" }]);
  });

  test("a reader may bring its own buffer", async () => {
    const { fetch, outcomes } = watch(async () => new Response(JSON.stringify(message)));
    const reader = (await fetch(ENDPOINT, post())).body!.getReader({ mode: "byob" });
    const parts: Uint8Array[] = [];
    for (let read; !(read = await reader.read(new Uint8Array(64))).done;) parts.push(read.value);
    expect(JSON.parse(Buffer.concat(parts).toString())).toEqual(message);
    expect(outcomes).toHaveLength(1);
  });

  test("so may one that is constructed, reads a clone, or follows another", async () => {
    const response = await watch(async () => new Response(JSON.stringify(message))).fetch(ENDPOINT, post());
    for (const { body: bytes } of [response.clone(), response]) {
      const reader = new ReadableStreamBYOBReader(bytes!);
      const { value } = await reader.read(new Uint8Array(1));
      reader.releaseLock();
      const rest = await text(bytes!);
      expect(JSON.parse(Buffer.from(value!).toString() + rest)).toEqual(message);
    }
  });

  test("a reason phrase need not be ASCII", async () => {
    const server = await listen((_, response) => response.writeHead(200, "Gelöst").end(JSON.stringify(message)));
    onTestFinished(() => server.close());
    const { fetch: observed, outcomes } = watch();
    const [response, plain] = await Promise.all(
      [observed, fetch].map((send) => send(`${server.url}/v1/messages`, post())),
    );
    expect([response!.statusText, await response!.json()]).toEqual([plain!.statusText, await plain!.json()]);
    expect(outcomes).toMatchObject([{ outcome: "called" }]);
  });

  test("a response that cannot be copied is handed on unread", async () => {
    const odd = Object.defineProperty(new Response("{}"), "status", { value: 0 });
    const response = await watch(async () => odd).fetch(ENDPOINT, post());
    expect(await response.text()).toBe("{}");
  });

  test("nothing is read ahead, and a cancel reaches the source with its reason", async () => {
    const pull = vi.fn((controller: ReadableStreamDefaultController) => controller.enqueue(Buffer.from(": ping\n\n")));
    const cancel = vi.fn();
    const { fetch, outcomes } = watch(
      async () => new Response(new ReadableStream({ pull, cancel }, { highWaterMark: 0 })),
    );
    const reader = (await fetch(ENDPOINT, post({ stream: true }))).body!.getReader();
    await reader.read();
    await setImmediate();
    expect(pull).toHaveBeenCalledTimes(1);
    await reader.cancel("enough");
    expect(cancel).toHaveBeenCalledWith("enough");
    expect(outcomes).toMatchObject([{ outcome: "aborted" }]);
  });

  test("an abort is logged with nobody reading, and the next read fails with it", async () => {
    const { fetch, outcomes } = watch();
    const controller = new AbortController();
    const response = await fetch((await stalled()).url, { ...post({ stream: true }), signal: controller.signal });
    controller.abort();
    await vi.waitFor(() => expect(outcomes).toMatchObject([{ outcome: "aborted", status: 200 }]));
    await expect(response.text()).rejects.toMatchObject({ name: "AbortError" });
  });

  test("a dropped connection fails the read as it would unobserved", async () => {
    const { url, drop } = await stalled();
    const { fetch, outcomes } = watch();
    const reading = (await fetch(url, post({ stream: true }))).text();
    drop();
    await expect(reading).rejects.toMatchObject({ name: "TypeError", message: "terminated" });
    expect(outcomes).toMatchObject([{ outcome: "connection_error" }]);
  });

  test("a failure to connect is the same error", async () => {
    const error = new TypeError("fetch failed");
    const { fetch, outcomes } = watch(() => Promise.reject(error));
    await expect(fetch(ENDPOINT, post())).rejects.toBe(error);
    expect(outcomes).toMatchObject([{ outcome: "connection_error", status: null }]);
  });
});

test("the built observer imports nothing and uses no Node global", () => {
  expect(readFileSync(join(CHECKOUT, "dist/observe.js"), "utf8")).not.toMatch(
    /^import |\b(require\(|import\(|process\.|Buffer\.)/m,
  );
});

test.each([{ output_config: { format: { type: "json_schema" } } }, { output_format: { type: "json_schema" } }])(
  "%j is logged as structured",
  async (format) => {
    expect(await outcomesOf(JSON.stringify(message), post(format))).toMatchObject([{ structured: true }]);
  },
);
