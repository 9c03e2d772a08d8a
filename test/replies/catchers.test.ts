import { expect, test } from "vitest";
import { create, FORCED, verdictOn } from "./programs.js";

const LABEL = `async function label() {\n  const res = await ${create(FORCED)};\n  return res.content[0].input;\n}\n`;
const warnings = async (caller: string): Promise<number> => {
  const { code, held } = await verdictOn(LABEL + caller);
  expect(held).toBe("");
  return code.split("console.warn(error)").length - 1;
};

test.each(
  Object.entries({
    "a callback": "return label().catch(() => null);",
    "a callback after another": "return label().then(io.save).catch(() => {});",
    "the second callback of then": "return label().then(io.save, () => null);",
    "a function of the project": "const ignore = () => {};\nreturn label().catch(ignore);",
    "a promise in a variable": "const pending = label();\nreturn pending.catch(() => null);",
    "a caller's caller": "const outer = () => label();\ntry { return await outer(); } catch { return null; }",
    "a helper that rethrows only errors of the API":
      "async function attempt(work) { try { return await work(); } catch (error) { if (error.status === 401) throw error; } }\nreturn attempt(() => label());",
    "a caller of a helper that rethrows":
      "async function retry(work) { let last; try { return await work(); } catch (e) { last = e; } throw last; }\ntry { return await retry(() => label()); } catch { return null; }",
    "the taker of a named callback": "return Promise.all(io.rows.map(label)).catch(() => []);",
    "settled promises": "return (await Promise.allSettled(io.rows.map(() => label()))).map((it) => it.value);",
  }),
)("an error that is dropped by %s is logged", async (_, caller) => {
  expect(await warnings(caller)).toBe(1);
});

test.each(
  Object.entries({
    logs: "return label().catch((e) => console.error(e));",
    "hands it to other code": "return label().catch(io.next);",
    "answers with an error": "try { return await label(); } catch { return io.res.status(500).end(); }",
    "throws another": 'try { return await label(); } catch { throw new Error("No label"); }',
    "looks at rejections": "return (await Promise.allSettled([label()])).map((it) => it.value ?? it.reason);",
    "drops only another callback's errors":
      "const timed = (work) => work();\nawait timed(() => io.load()).catch(() => null);\nreturn timed(() => label());",
  }),
)("a caller that %s is left alone", async (_, caller) => {
  expect(await warnings(caller)).toBe(0);
});
