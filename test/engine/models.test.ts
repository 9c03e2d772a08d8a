import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { isRetiredAt, lacksProfile } from "../../src/claude/platforms.js";
import { MODELS, findMisdated, findModel, respell, type Model } from "../../src/claude/models.js";
import { retell } from "../../src/claude/retell.js";
import { CHECKOUT } from "../support/sandbox.js";

test("the table has every id in the SDK's Model type", () => {
  const types = path.join(CHECKOUT, "node_modules/@anthropic-ai/sdk/resources/messages/messages.d.ts");
  const ids = /^export type Model =([^;]*);/m.exec(fs.readFileSync(types, "utf8"))?.[1]?.match(/claude[^'"]*/g) ?? [];
  expect(ids.length).toBeGreaterThan(0);
  expect(ids.filter((id) => !findModel(id))).toEqual([]);
});

test.each([
  ["claude-sonnet-5", "claude-sonnet-5"],
  ["claude-sonnet-5-5", "claude-sonnet-5-5"],
  ["claude-haiku-4-5-20251001", "claude-haiku-4-5"],
  ["claude-haiku-4-5@20251001", "claude-haiku-4-5"],
  ["claude-sonnet-4-0", "claude-sonnet-4"],
  ["claude-sonnet-4-20250514", "claude-sonnet-4"],
  ["claude-3-5-haiku-latest", "claude-3-5-haiku"],
  ["claude-3-5-sonnet-v2@20241022", "claude-3-5-sonnet"],
  ["anthropic.claude-haiku-5-5", "claude-haiku-5-5"],
  ["anthropic.claude-3-5-sonnet-20241022-v2:0", "claude-3-5-sonnet"],
  ["global.anthropic.claude-opus-4-6-v1", "claude-opus-4-6"],
  ["us-gov.anthropic.claude-sonnet-4-5-20250929-v1:0", "claude-sonnet-4-5"],
  ["anthropic/claude-3.5-sonnet:beta", "claude-3-5-sonnet"],
  ["writers:claude-opus-4-6", "claude-opus-4-6"],
  ["claude-4-opus-20250514", "claude-opus-4"],
  ["anthropic/claude-4.5-sonnet", "claude-sonnet-4-5"],
  ["vertex_ai/claude-sonnet-4-6@default", "claude-sonnet-4-6"],
])("%s spells %s", (spelling, id) => {
  expect(findModel(spelling)?.id).toBe(id);
});

test.each([
  "",
  "claude-sonnet",
  "claude-sonnet-4-60",
  "claude-sonnet-4.6",
  "claude-sonnet-4-6-fast",
  "claude-sonnet-5-5-latest",
  "claude-sonnet-4-6-20250514",
  "claude-haiku-4-5-20250101",
  "my-claude-sonnet-4-6",
  "anthropic/claude-sonnet-4.6-fast",
  "https://example.com/claude-sonnet-4-6",
  "fixtures/claude-sonnet-4-6",
])("%j names no model", (id) => {
  expect(findModel(id)).toBeUndefined();
});

test.each([
  ["claude-sonnet-4-5-20250929", "claude-sonnet-5-5", "claude-sonnet-5-5"],
  ["claude-sonnet-4-5@20250929", "claude-sonnet-5-5", "claude-sonnet-5-5"],
  ["claude-3-5-haiku@20241022", "claude-haiku-4-5", "claude-haiku-4-5@20251001"],
  ["us.anthropic.claude-opus-4-6-v1", "claude-opus-5-5", "us.anthropic.claude-opus-5-5"],
  ["us.anthropic.claude-sonnet-4-6", "claude-opus-4-6", "us.anthropic.claude-opus-4-6-v1"],
  ["us.anthropic.claude-sonnet-4-6", "claude-haiku-4-5", "us.anthropic.claude-haiku-4-5-20251001-v1:0"],
  ["anthropic.claude-haiku-4-5", "claude-haiku-5-5", "anthropic.claude-haiku-5-5"],
  ["anthropic/claude-sonnet-4.6", "claude-sonnet-5-5", "anthropic/claude-sonnet-5.5"],
  ["anthropic/claude-sonnet-4", "claude-sonnet-5-5", "anthropic/claude-sonnet-5.5"],
  ["anthropic/claude-3.5-sonnet:beta", "claude-sonnet-5-5", "anthropic/claude-sonnet-5.5"],
  ["anthropic/claude-sonnet-4-6", "claude-sonnet-5-5", "anthropic/claude-sonnet-5-5"],
  ["anthropic:claude-3-5-sonnet-latest", "claude-sonnet-5-5", "anthropic:claude-sonnet-5-5"],
  ["openrouter/anthropic/claude-opus-5", "claude-opus-5-5", "openrouter/anthropic/claude-opus-5.5"],
  ["netlify/anthropic/claude-opus-5", "claude-opus-5-5", "netlify/anthropic/claude-opus-5-5"],
  ["bedrock/eu.anthropic.claude-opus-4-6-v1", "claude-opus-5-5", "bedrock/eu.anthropic.claude-opus-5-5"],
])("%s moved to %s is spelled %s", (id, target, spelling) => {
  expect(respell(id, findModel(target) as Model)).toBe(spelling);
});

test.each(["claude-sonnet-4-6", "claude-opus-4-5@20251101", "eu.anthropic.claude-opus-4-6-v1"])(
  "every model is recognised when spelled like %s",
  (id) => {
    expect(MODELS.map((model) => findModel(respell(id, model)))).toEqual(MODELS);
  },
);

test("the router decides where the old id does not", () => {
  const target = findModel("claude-sonnet-5-5") as Model;
  expect(respell("anthropic/claude-sonnet-5", target, { router: "vercel" })).toBe("anthropic/claude-sonnet-5.5");
  expect(respell("anthropic/claude-sonnet-5", target, { router: "mastra" })).toBe("anthropic/claude-sonnet-5-5");
});

test("a made-up date still tells the model", () => {
  expect(findMisdated("us.anthropic.claude-sonnet-4-6-20250514-v1:0")?.id).toBe("claude-sonnet-4-6");
  expect(findMisdated("claude-sonnet-4-5-20250929")).toBeUndefined();
  expect(findMisdated("claude-sonnet-9")).toBeUndefined();
});

test.each([
  ["claude-sonnet-4-20250514", "anthropic", true],
  ["claude-sonnet-4@20250514", "vertex", false],
  ["us.anthropic.claude-sonnet-4-20250514-v1:0", "bedrock", false],
  ["anthropic/claude-sonnet-4.5", "anthropic", false],
  ["anthropic/claude-sonnet-4-5", "anthropic", true],
] as const)("%s on %s is known to be retired: %s", (id, platform, retired) => {
  expect(isRetiredAt(id, platform)).toBe(retired);
});

test.each([
  ["anthropic.claude-sonnet-5-5", true],
  ["apac.anthropic.claude-sonnet-5-5", true],
  ["eu.anthropic.claude-sonnet-5-5", false],
  ["jp.anthropic.claude-opus-5-5", false],
  ["bedrock_mantle/anthropic.claude-sonnet-5-5", false],
  ["claude-sonnet-5-5", false],
])("%s lacks a profile: %s", (id, lacks) => {
  expect(lacksProfile(id)).toBe(lacks);
});

test.each([
  ["Claude Sonnet 4.5 (Sep 2025)", "claude-sonnet-4-5", "Claude Sonnet 5.5"],
  ["Claude 3.5 Sonnet v2", "claude-3-5-sonnet", "Claude Sonnet 5.5"],
  ["Claude 4.5 Sonnet", "claude-sonnet-4-5", "Claude 5.5 Sonnet"],
  ["CLAUDE_SONNET_4", "claude-sonnet-4", "CLAUDE_SONNET_5_5"],
  ["claudeSonnet46Api", "claude-sonnet-4-6", "claudeSonnet55Api"],
  ["use anthropic/claude-3.7-sonnet.", "claude-3-7-sonnet", "use anthropic/claude-sonnet-5.5."],
  ["Sonnet 4.5 beats Sonnet 4", "claude-sonnet-4", "Sonnet 4.5 beats Sonnet 5.5"],
])("%s is retold in its own style", (text, id, expected) => {
  expect(retell(text, findModel(id) as Model, findModel("claude-sonnet-5-5") as Model)).toBe(expected);
});
