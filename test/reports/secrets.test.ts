import { expect, it } from "vitest";
import { MaskedLines } from "../../src/model/masked-lines.js";
import { maskSecrets } from "../../src/model/secrets.js";
import { renderReport } from "../../src/reports/index.js";
import { renderPatch, renderPatchToRead } from "../../src/reports/patch.js";
import { Sandbox } from "../support/sandbox.js";
import { change, context, replacing, result } from "./results.js";

it.each([
  ["a.ts", 'new Anthropic({ apiKey: "«not-so-random»" })'],
  ["a.ts", "use('sk-«ant-api03-aaaaaaaaaaaaaaaa»')"],
  ["a.ts", 'const key = process.env.ANTHROPIC_API_KEY ??\r\n  "«fallback-value»";'],
  ["a.ts", 'const clientSecret: string = "«open-sesame»";'],
  ["a.ts", '{ "x-api-key": `«abcdefgh»`, authorization: "Bearer «abcdefghijklmnopqrs»" }'],
  ["a.ts", 'connect("postgres://app:«pässword»@db/app")'],
  ["a.ts", 'sign("«3f9a1c77be04d2a95c1e8b60d7f34a12»")'],
  ["a.ts", "`-----BEGIN PRIVATE KEY-----\n«abc»\n«def»\n-----END PRIVATE KEY-----`"],
  ["src/.env.local.js", 'export default { db: "«two words»", model: "claude-sonnet-4-6" };'],
  ["a.ts", 'sign("«ab/3f9a1c77Be04d2a95c/Qx+e8b60»")'],
  ["a.ts", 'const KEY = "«gateway-team»", DB_PASS = "«hunter2»";'],
  ["a.ts", 'headers.set("x-api-key", "«swordfish»")'],
  ["a.ts", 'fetch("https://example.com/v1?alt=json&access_token=«open.sesame»&page=100000")'],
  ["compose.yaml", "POSTGRES_PASSWORD: «hunter2»\nimage: node"],
  [".env.example", "DB=«anything at all»\r\nMODEL=claude-sonnet-4-6\r\n"],
])("hides what is marked in %s: %j", (file, marked) => {
  const expected = marked.replace(/«(.*?)»/g, (_, secret: string) => "*".repeat(secret.length));
  const text = marked.replace(/[«»]/g, "");
  expect(maskSecrets(text, file)).toBe(expected);
  const padding = "go();\n".repeat(60);
  const lines = new MaskedLines(padding + text, file);
  expect(
    text
      .split("\n")
      .flatMap((_, index) => lines.slice(60 + index, 61 + index))
      .join(""),
  ).toBe(expected);
});

it.each([
  "apiKey: process.env.ANTHROPIC_API_KEY,",
  "max_tokens: 1024, key: 'invoice_number'",
  'bypass: "permissions", url: `/v1?key=${key}`',
  'MODEL_KEY = "claude-sonnet-4-6"',
  '"us.anthropic.claude-3-5-sonnet-20241022-v2:0", "interleaved-thinking-2025-05-14"',
  "authorization: `Bearer ${token}`, convertBase64ToUint8ArrayBuffer(x)",
  '"https://example.com:8080/a", "task-description-for-the-model"',
])("leaves %j", (text) => {
  expect(maskSecrets(text, "a.ts")).toBe(text);
});

const KEY_LINE = 'const apiKey = "very-secret";\n';

it.each([
  ["above", `a\n${KEY_LINE}old\nb\n`, false],
  ["two lines below", `a\nold\nb\n${KEY_LINE}c\n`, false],
  ["between two edits", `a\nold\nb\n${KEY_LINE}other\nc\n`, false],
  ["right below", `a\nold\n${KEY_LINE}b\n`, true],
  ["on the line of", `a\nold; ${KEY_LINE}b\n`, true],
])("a key %s an edit is in no report, and the patch applies", (_, text, isNeeded) => {
  const edits = ["old", "other"].filter((word) => text.includes(word)).map((word) => replacing(text, word, "new"));
  const edited = change("a.ts", text, edits);
  const one = result({ changes: [edited] });
  const reports = (["json", "md", "html"] as const).map((format) => renderReport(format, one, context()));
  expect(reports.join() + renderPatchToRead(one, context(), false)).not.toContain("very-secret");
  expect(JSON.parse(reports[0]!).changes[0].masked ?? false).toBe(isNeeded);

  const patch = renderPatch(one, context());
  expect(patch.includes("very-secret")).toBe(isNeeded);
  const box = new Sandbox({ "a.ts": text });
  box.git(["apply"], patch);
  expect(box.read("a.ts")).toBe(edited.after);
});
