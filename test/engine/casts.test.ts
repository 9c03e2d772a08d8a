/** A cast, or another name, changes no value, so it must not change what becomes of a request. */
import { expect, test } from "vitest";
import { findFixtures, type Fixture } from "./fixtures.js";
import { migrateTexts } from "./project.js";

const fixtures = new Map(findFixtures().map((fixture) => [fixture.name, fixture]));

async function outcomeOf({ input, around, options }: Fixture, respell: (code: string) => string) {
  const files = Object.fromEntries(Object.entries(input).map(([file, code]) => [file, respell(code)]));
  const { requests, findings } = await migrateTexts({ ...around, ...files }, options);
  const reviews = findings.filter(({ status }) => status === "review");
  return { states: requests.map(({ state }) => state), reviews: reviews.map(({ rule }) => rule) };
}

test.each([
  ["forcing/named-tool", "client.messages.create", "(client.messages as any).create"],
  ["forcing/named-tool", "client.messages.create", "(client.messages.create as any)"],
  ["transports/messages-alias", "client.messages", "(client as any).messages"],
  ["transports/messages-alias", "client.messages", "client.messages as any"],
  ["transports/messages-alias", "client.messages", "client?.messages"],
  [
    "holds/type-made-from-constant-keys",
    'const TIERS = { deep: "claude-sonnet-4-6"',
    'const DEEP = "claude-sonnet-4-6";\nconst TIERS = { deep: DEEP',
  ],
  ["forcing/last-turn-of-loop", "messages: history", "messages: history as any"],
  ["forcing/final-turn-on-opus", "[searchTool, ", "[searchTool as any, "],
  ["guards/calls-pushed-in-loop", ": unknown[] = []", " = [] as unknown[]"],
  ["guards/for-each", ": unknown = null", " = null as unknown"],
  ["guards/named-predicate", "find(isCall)", "find(isCall as any)"],
  ["wrappers/subclass-override", "this.extra()", "(this as any).extra()"],
  ["wrappers/subclass-override", "this.extra()", 'this["extra"]()'],
])("%s with %s as %s", async (name, plain, cast) => {
  const fixture = fixtures.get(name) as Fixture;
  expect(Object.values(fixture.input).join()).toContain(plain);
  expect(await outcomeOf(fixture, (code) => code.replace(plain, cast))).toEqual(await outcomeOf(fixture, String));
});
