import { expect, test } from "vitest";
import { asking, NEW, OLD, run } from "./run.js";

const STORED = { "ask.js": asking(`(await db.agents.first()).model ?? "${OLD}"`) };
const FIXED = { "ask.js": asking(`"${OLD}"`) };
const INSERT = `INSERT INTO agents (name, model) VALUES ('writer', '${OLD}');`;

test.each([
  ["supabase/seed.sql", INSERT],
  ["migrations/001.sql", INSERT],
  ["migrations/001.sql", `CREATE TABLE agents (id int, model text DEFAULT '${OLD}');`],
  ["migrations/001.sql", `UPDATE settings SET value = '${OLD}' WHERE key = 'model';`],
  ["migrations/001.js", `exports.up = (db) => db.raw(\`${INSERT}\`);`],
  ["seeds/agents.json", `[{ "name": "writer", "model": "${OLD}", "createdAt": "2025-01-01" }]`],
  ["seeds/agents.yaml", `- { name: writer, model: ${OLD} }`],
  ["seeders/agents.js", `db.agents.insert({ model: "${OLD}", temperature: 1, createdAt: "2025-01-01" });`],
])("a row in %s keeps the check red if a request reads stored models: %s", async (path, text) => {
  const { after, laterReviews } = await run({ ...STORED, [path]: text });
  expect([after[path], laterReviews]).toEqual([text, [`${path}:1`]]);
});

test.each([
  ["migrations/001.sql", `INSERT INTO usage_logs (model) VALUES ('${OLD}');`],
  ["migrations/001.sql", `INSERT INTO calls (model, input_tokens) VALUES ('${OLD}', 9);`],
  ["migrations/001.sql", `UPDATE agents SET model = 'gpt-5' WHERE model = '${OLD}';`],
  ["migrations/001.sql", `CREATE TABLE agents (model text);\nCOMMENT ON COLUMN agents.model IS 'such as ${OLD}';`],
  ["seeds/calls.json", `[{ "model": "${OLD}", "outputTokens": 9 }]`],
  ["fixtures/agents.json", `[{ "model": "${OLD}" }]`],
])("a row in %s is history: %s", async (path, text) => {
  expect((await run({ ...STORED, [path]: text })).reviews).toEqual([]);
});

test("a seed is history where no request reads a stored model", async () => {
  expect((await run({ ...FIXED, "seed.sql": INSERT })).reviews).toEqual([]);
});

test("earlier migrations are one item, which a later one settles", async () => {
  const earlier = { ...STORED, "migrations/1/up.sql": INSERT, "migrations/2/up.sql": INSERT };
  const later = { "migrations/3/up.sql": `UPDATE agents SET model = '${NEW}' WHERE model = '${OLD}';` };
  expect((await run(earlier)).reviews).toEqual(["migrations/1/up.sql:1"]);
  expect((await run({ ...earlier, ...later })).reviews).toEqual([]);
});

test("a table of prices in the database needs the new model's row", async () => {
  const text = `INSERT INTO model_pricing (model, input, output) VALUES ('${OLD}', 3, 15);`;
  expect((await run({ ...FIXED, "migrations/001.sql": text })).laterReviews).toEqual(["migrations/001.sql:1"]);
});
