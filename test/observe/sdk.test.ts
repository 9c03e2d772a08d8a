import Anthropic from "@anthropic-ai/sdk";
import { afterAll, beforeEach, describe, expect, test } from "vitest";
import { observe, type Outcome } from "../../src/rollout/observe/index.js";
import { FALLBACK_MODEL } from "../support/api-replies.js";
import { startApiServer } from "../support/api-server.js";

const api = await startApiServer();
afterAll(() => api.close());

let outcomes: Outcome[] = [];
beforeEach(() => {
  outcomes = [];
});

const options = { baseURL: `${api.url}/gateway/anthropic`, apiKey: "sk-SECRET", maxRetries: 0 };
const client = new Anthropic({ ...options, fetch: observe({ onOutcome: (outcome) => outcomes.push(outcome) }) });

const request = {
  model: "claude-sonnet-5-5",
  max_tokens: 100,
  system: "SECRET: call lookup.",
  tools: [{ name: "lookup", input_schema: { type: "object", properties: { key: { const: "SECRET" } } } }],
  messages: [{ role: "user", content: "SECRET" }],
} satisfies Anthropic.MessageCreateParams;

describe.each([false, true])("stream: %s", (stream) => {
  const send = (body: Anthropic.MessageCreateParamsNonStreaming, through = client): Promise<Anthropic.Message> =>
    stream ? through.messages.stream(body).finalMessage() : through.messages.create(body);

  test("a call gives one whole line, and the program the same message", async () => {
    const message = await send(request);
    expect(message).toEqual(await send(request, new Anthropic(options)));
    expect(outcomes).toEqual([
      {
        v: 1,
        time: expect.stringMatching(/^\d{4}-.*Z$/),
        outcome: "called",
        status: 200,
        model: "claude-sonnet-5-5",
        stream,
        thread: false,
        tools: ["lookup"],
        tool_choice: null,
        results: 0,
        unanswered: 0,
        answered_by: "claude-sonnet-5-5",
        called: ["lookup"],
        blocks: ["thinking", "text", "tool_use"],
        stop_reason: "tool_use",
        refusal_category: null,
        fallback: false,
        error: null,
        tokens: {
          input: message.usage.input_tokens,
          output: message.usage.output_tokens,
          cache_read: 0,
          cache_write: 0,
        },
      },
    ]);
  });

  test.each([
    ["skip", { outcome: "no_call", called: [] }],
    ["refuse", { outcome: "refused", refusal_category: "cyber", blocks: [] }],
    ["cut-off", { outcome: "cut_off", stop_reason: "max_tokens" }],
    ["fallback", { outcome: "called", fallback: true, answered_by: FALLBACK_MODEL }],
  ] as const)("%s", async (step, expected) => {
    api.script.push(step);
    await send(request);
    expect(outcomes).toMatchObject([expected]);
  });

  test("no tools sent", async () => {
    await send({ ...request, tools: undefined });
    expect(outcomes).toMatchObject([{ outcome: "no_tools", tools: [] }]);
  });

  test("an HTTP error reaches the program with its body", async () => {
    await expect(send({ ...request, tool_choice: { type: "any" } })).rejects.toThrow("not supported for this model");
    expect(outcomes).toMatchObject([{ outcome: "http_error", status: 400, tool_choice: "any" }]);
  });
});

test("each attempt of a retried request has its line", async () => {
  api.script.push({ status: 529, type: "overloaded_error", message: "SECRET", headers: { "retry-after-ms": "1" } });
  await client.messages.create(request, { maxRetries: 1 });
  expect(outcomes.map(({ status }) => status)).toEqual([529, 200]);
  expect(JSON.stringify(outcomes)).not.toContain("SECRET");
});

test("counting tokens is not a Messages request", async () => {
  await client.messages.countTokens({ model: request.model, messages: request.messages });
  expect(outcomes).toEqual([]);
});

test("counts the results that a turn brings and those that it lacks", async () => {
  const calls = ["a", "b", "c"].map((id) => ({ type: "tool_use" as const, id, name: "lookup", input: {} }));
  await client.messages.create({
    ...request,
    messages: [
      ...request.messages,
      { role: "assistant", content: calls },
      { role: "user", content: [{ type: "tool_result", tool_use_id: "b" }] },
    ],
  });
  expect(outcomes).toMatchObject([{ results: 1, unanswered: 2 }]);
});

test("a thread's later turns, which carry no tools, are logged under the thread's", async () => {
  const { model, max_tokens, messages } = request;
  const first = await client.beta.messages.create({ ...request, thread: { type: "create" } });
  for (const previous_message_id of [first.id, "msg_from_elsewhere"]) {
    await client.beta.messages.create({
      model,
      max_tokens,
      messages,
      thread: { type: "continue", previous_message_id },
    });
  }
  expect(outcomes.map(({ tools }) => tools)).toEqual([["lookup"], ["lookup"], ["(held by the thread)"]]);
});

test.each([
  () => {
    throw new Error("thrown");
  },
  () => Promise.reject(new Error("rejected")),
])("a failing callback never reaches the program", async (onOutcome) => {
  const observed = new Anthropic({ ...options, fetch: observe({ onOutcome }) });
  expect((await observed.messages.create(request)).stop_reason).toBe("tool_use");
});
