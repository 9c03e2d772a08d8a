import { describe, expect, test } from "vitest";
import { CLIENT, expectMarked, findingsOf, send, type Files } from "./project.js";

const OBJECT = 'input_schema: { type: "object", properties: {} }';

function withTools(tools: string): Files {
  return { "a.js": `${CLIENT}\nconst tools = [\n${tools}\n];\nexport const ask = ${send("tools")};` };
}

describe("tools-not-array", () => {
  test("reports what is no array, and an empty one under a choice", async () => {
    const messages = await expectMarked("tools-not-array", {
      "a.js": `${CLIENT}
        const find = { name: "find", ${OBJECT} };
        const list = () => [find];
        const registry = [];
        export const register = (tool) => registry.push(tool);
        export const a = ${send("tools: { tools: [find] }")}; //! review
        export const b = ${send("tools: find")}; //! review
        export const c = ${send("tools: list")}; //! review
        export const d = ${send('tools: [], tool_choice: { type: "auto" }')}; //! review
        export const e = ${send('tool_choice: { type: "auto" }')}; //! review
        export const f = ${send("tools: list()")};
        export const g = ${send("tools: []")};
        export const h = ${send('tools: registry, tool_choice: { type: "auto" }')};
        export const i = ${send('tools: load(), tool_choice: { type: "auto" }')};`,
    });
    expect(messages.slice(0, 3).join("\n")).toMatch(/`tools` member.*\n.*in an array.*\n.*Call the function/);
  });
});

describe("tool-schema", () => {
  test("reports roots, required names and examples", async () => {
    const messages = await expectMarked(
      "tool-schema",
      withTools(`
        { name: "a", input_schema: { type: "object", properties: { rows: { type: "array", items: { type: "object", properties: { title: {} }, required: ["titel"] } } } } }, //! review
        { name: "b", input_schema: { type: "object", properties: { n: { type: "integer" } } }, input_examples: [
          { n: 1 },
          { n: "one" }, //! review
          { n: compute() },
        ] },
        { name: "c", input_schema: { properties: {} } }, //! review
        { type: "code_execution_20250825", name: "code_execution", input_examples: [{}] }, //! review`),
    );
    expect(messages[0]).toMatch(/`titel`.*`title`/);
    expect(messages[1]).toMatch(/#\/n.*integer/);
  });

  test("trusts what it cannot see", async () => {
    await expectMarked(
      "tool-schema",
      withTools(`
        { name: "a", input_schema: { type: "object", properties: { ...fields() }, required: ["x"] } },
        { name: "b", input_schema: { type: "object", properties: {}, additionalProperties: { type: "string" }, required: ["x"] } },
        { name: "c", input_schema: toSchema(shape), input_examples: [{ x: 1 }] },
        { name: "d", input_schema: { type: "object", properties: { x: { $ref: "other.json" } } }, input_examples: [{ x: 1 }] },
        { type: "bash_20250124", name: "bash", input_examples: [{ command: "ls" }] },`),
    );
  });

  test("reports a shared tool once", async () => {
    const calls = Array.from({ length: 200 }, (_, i) => `export const f${i} = ${send("tools")};`).join("\n");
    const tools = 'const tools = [{ name: "a", input_schema: { type: "string" } }]; //! review';
    await expectMarked("tool-schema", { "a.js": `${CLIENT}\n${tools}\n${calls}` });
  });
});

describe("tool-description", () => {
  const GOOD = 'description: "Finds an order. Call it when the user asks where a parcel is."';
  const withField = (field: string): string => `${GOOD}, input_schema: { type: "object", properties: { ${field} } }`;

  test("gives one hint for each tool, in any language", async () => {
    const messages = await expectMarked(
      "tool-description",
      withTools(`
        { name: "a", input_schema: { type: "object", properties: { id: { type: "string" } } } }, //! hint
        { name: "b", description: "注文を探す", ${OBJECT} }, //! hint
        { name: "c", ${withField(`size: { type: "string", description: "Größe: 'klein', 'mittel' oder 'groß'" }`)} }, //! hint
        { name: "d", ${withField('reasoning: { type: "string", description: "Why" }')} }, //! hint
        { name: "e", description: "查找订单。当用户询问包裹在哪里时调用此工具。", ${OBJECT} },
        { name: "f", description: load(), ${OBJECT} },
        { name: "g", ${withField(`city: { type: "string", description: "A city, e.g. 'Oslo', 'Rome' or 'Lima'" }`)} },
        { type: "web_search_20250305", name: "web_search" },`),
    );
    expect(messages.join("\n")).toMatch(/no description.*`id`.*cache.*\n.*very short.*\n.*`enum`.*\n.*refusal/);
  });
});

describe("too-many-tools", () => {
  const tools = (names: string[], extra = ""): Files =>
    withTools(names.map((name) => `{ name: "${name}", ${OBJECT}, ${extra} },`).join("\n"));
  const numbered = (length: number): string[] => Array.from({ length }, (_, i) => `step_${i}`);

  test.each([
    ["twenty tools", tools(numbered(20)), [expect.stringContaining("20 tools")]],
    ["nineteen tools", tools(numbered(19)), []],
    ["deferred tools", tools(numbered(30), "defer_loading: true"), []],
    ["look-alikes", tools(["get_user", "getUsers"]), [expect.stringContaining("`get_user` and `getUsers`")]],
    ["opposites", tools(["csv_to_json", "json_to_csv"]), []],
  ])("%s", async (_, files, messages) => {
    expect((await findingsOf("too-many-tools", files)).map(({ message }) => message)).toEqual(messages);
  });
});
