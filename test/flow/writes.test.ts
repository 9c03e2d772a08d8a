import { describe, expect, test } from "vitest";
import { membersOf } from "../../src/flow/objects.js";
import { probe, setOf } from "./program.js";

const NONE = "<undefined>";

function heatIn(code: string, others?: Record<string, string>): Set<unknown> {
  return setOf(membersOf(probe(code, others).values, "heat"));
}

describe("a write is seen", () => {
  test.each([
    ["under a second name", "const b = a; b.heat = 1;", [1]],
    ["through a container", "const box = { a }; box.a.heat = 1;", [1]],
    ["in a helper's helper", "function f(x) { g({ y: x }); } function g({ y }) { y.heat = 1; } f(a);", [1]],
    ["in a method", "class T { go(x) { this.put(x); } put(x) { x.heat = 1; } } new T().go(a);", [1]],
    ["on what a helper returns", "const same = (x) => x; same(a).heat = 1;", [1]],
    ["behind a helper's early return", "function f(x) { if (Math.random()) return; x.heat = 1; } f(a);", [1, NONE]],
    ["behind `&&`", "const b = process.pid && a; b.heat = 1;", [1]],
    ["on the value of an assignment", "let b; (b = a).heat = 1;", [1]],
    ["through a parameter's default", "function f(x = a) { x.heat = 1; } f();", [1, NONE]],
    ["through a field", "class T { x = a; go() { this.x.heat = 1; } } new T().go();", [1, NONE]],
    ["through a copy of a list", "[a].filter(Boolean).forEach((x) => { x.heat = 1; });", [1, NONE]],
    ["through a table's values", "for (const x of Object.values({ a })) x.heat = 1;", [1, NONE]],
    ["through a list that it was pushed to", "const all = []; all.push(a); all.at(0).heat = 1;", [1, NONE]],
    ["through a Map", 'new Map([["a", a]]).get("a").heat = 1;', [1, NONE]],
    ["in a callback that is named", "function f(x) { x.heat = 1; } [a].forEach(f);", [1, NONE]],
    ["through a table's entries", "for (const [, x] of Object.entries({ a })) x.heat = 1;", [1, NONE]],
    ["through a promise", "Promise.resolve(a).then((x) => { x.heat = 1; });", [1, NONE]],
    ["through what a list gives up", "[a].pop().heat = 1;", [1, NONE]],
    ["through what `map` makes", "for (const x of [1].map(() => a)) x.heat = 1;", [1, NONE]],
    ["through a generator", "function* all() { yield a; } for (const x of all()) x.heat = 1;", [1, NONE]],
    ["in a fold", "[(x) => { x.heat = 1; }].reduce((sum, f) => f(sum), a);", [1, NONE]],
    [
      "behind a constructor",
      "class T { constructor(private x) {} go() { this.x.heat = 1; } } new T(a).go();",
      [1, NONE],
    ],
    ["when a `try` may not undo it", "a.heat = 1; try { tune(); delete a.heat; } catch {}", [1, NONE]],
    ["when a helper may undo it late", "async function f(x) { await 0; delete x.heat; } a.heat = 1; f(a);", [1, NONE]],
    ["when it is a zero before `&&`", "const t = 0; a.heat = t && 1;", [0]],
    ["in Object.assign", "Object.assign(a, { heat: 1 });", [1]],
    ["in a loop over entries", "for (const [k, v] of Object.entries({ heat: 1, size: 2 })) a[k] = v;", [1, NONE]],
    [
      "in a loop over keys",
      'const o = { heat: 1, size: 2 }; for (const k of ["heat", "size"]) a[k] = o[k];',
      [1, NONE],
    ],
    ["under a constant key", 'const k = "he" + "at"; a[k] = 1;', [1]],
    ["when it may be undone", "a.heat = 1; Math.random() && delete a.heat;", [1, NONE]],
    ["under a key of the environment", "a[process.env.KEY] = 1;", ["gap: computed-key", NONE]],
    ["in code that cannot be found", "tune(a);", ["gap: unresolved", NONE]],
  ])("%s", (_, code, expected) => {
    expect(heatIn(`import { tune } from "./gone.js"; const a = {}; ${code} probe(a);`)).toEqual(new Set(expected));
  });

  test("under the first name, after a second was given", () => {
    expect(heatIn("const a = {}; const b = a; a.heat = 1; probe(b);")).toEqual(new Set([1]));
  });

  test("from the function's last run", () => {
    expect(heatIn("const a = {}; export function f() { probe(a); a.heat = 1; }")).toEqual(new Set([1, NONE]));
  });

  test("in another file", () => {
    const others = { "setup.ts": 'import { a } from "./main.js";\na.heat = 1;' };
    expect(heatIn("export const a = {}; export const f = () => probe(a);", others)).toEqual(new Set([1, NONE]));
  });

  test("on what a getter hands out", () => {
    const code =
      "const a = {}; const get = () => a; export function f() { get().heat = 1; } export const g = () => probe(a);";
    expect(heatIn(code)).toEqual(new Set([1, NONE]));
  });

  test("on a field, from outside its class", () => {
    const code = "class T { heat = 0; go() { probe({ heat: this.heat }); } } const t = new T(); t.heat = 1; t.go();";
    expect(heatIn(code)).toEqual(new Set([0, 1]));
  });

  test.each([
    [
      "by Object.assign",
      "class T { a = {}; constructor(o) { Object.assign(this, o); } go() { probe(this.a); } } new T({ a: { heat: 1 } });",
    ],
    [
      "by a computed key",
      'class T { a = {}; put(k, v) { this[k] = v; } go() { probe(this.a); } } new T().put("a", { heat: 1 });',
    ],
    ["under the name of its literal", "const t = { a: {}, go() { probe(this.a); } }; t.a = { heat: 1 };"],
    [
      "by another method of its literal",
      "const t = { a: {}, go() { probe(this.a); }, put() { this.a = { heat: 1 }; } };",
    ],
  ])("on `this`, %s", (_, code) => {
    expect(heatIn(code)).toEqual(new Set([1, NONE]));
  });

  test.each([
    ["lacks the key", "export const methods = { go() { probe(this.a); } };"],
    ["is copied", "const t = { a: {}, go() { probe(this.a); } }; export const u = { ...t, a: { heat: 1 } };"],
  ])("as unknown, on the `this` of a literal that %s", (_, code) => {
    expect(membersOf(probe(code).values, "heat").map(({ kind }) => kind)).toContain("unknown");
  });

  test("in a clone that was made before it was undone", () => {
    const code = "const a = {}; a.heat = 1; const b = structuredClone(a); delete a.heat; probe(b);";
    expect(heatIn(code)).toEqual(new Set([1]));
  });

  test.each([".catch(() => a)", ".then((it) => it, () => a)"])("in what %s falls back to", (handler) => {
    const code = `const a = {}; a.heat = 1; const load = async () => ({}); probe(await load()${handler});`;
    expect(heatIn(code)).toEqual(new Set([1, NONE]));
  });

  test("in a static block", () => {
    expect(heatIn("class T { static a = {}; static { this.a.heat = 1; } } probe(T.a);")).toEqual(new Set([1, NONE]));
  });

  test.each([
    ["after a round trip through JSON", "probe(JSON.parse(JSON.stringify(a)));"],
    ["after missing values are dropped", "probe(Object.fromEntries(Object.entries(a).filter(([, v]) => v != null)));"],
    ["in a namespace", "namespace N { export const b = a; } probe(N.b);"],
  ])("%s", (_, code) => {
    expect(heatIn(`const a = {}; a.heat = 1; ${code}`)).toEqual(new Set([1]));
  });

  test("in a second `var` of the same name", () => {
    const code = "export function f(x) { var heat = 0; if (x) { var heat = 1; } probe({ heat }); }";
    expect(heatIn(code)).toEqual(new Set([0, 1]));
  });

  test("under a helper that spreads its own result", () => {
    expect(heatIn("const join = (x, y) => ({ ...x, ...y }); probe(join(join({ heat: 1 }, {}), {}));")).toEqual(
      new Set([1]),
    );
  });
});

describe("no write is made up", () => {
  test.each([
    ["after the read", "const a = {}; probe(a); a.heat = 1;"],
    ["to the original of a copy", "const a = {}; const b = { ...a }; a.heat = 1; probe(b);"],
    ["to the object of an earlier turn", "for (;;) { const a = {}; probe(a); a.heat = 1; }"],
    ["by a package or the console", 'import log from "pino"; const a = {}; log(a); console.log(a); probe(a);'],
    ["under a key that starts otherwise", "const a = { [`x-${process.env.KEY}`]: 1 }; probe(a);"],
    [
      "in a helper's branch that is not taken",
      "function f(x, on) { if (on) x.heat = 1; } const a = {}; f(a, false); probe(a);",
    ],
  ])("%s", (_, code) => {
    expect(heatIn(code, { "package.json": '{ "dependencies": { "pino": "9" } }' })).toEqual(new Set([NONE]));
  });
});

describe("an unknown value says whether the analysis lost it", () => {
  test.each([
    ["probe(process.env.MODEL);", "<unknown>"],
    ["export function f(x) { probe(x.model); }", "<unknown>"],
    ['import { settings } from "./gone.js"; probe(settings.model);', "gap: unresolved"],
    ["probe(useSettings().model);", "gap: unresolved"],
    ["function f(x) { probe(x); } f.call(null, 1);", "gap: syntax"],
    [
      `${Array.from({ length: 20 }, (_, n) => `const f${n} = () => f${n + 1}();`).join("")} const f20 = () => 1; probe(f0());`,
      "gap: limit",
    ],
  ])("%s", (code, expected) => {
    expect(setOf(probe(code).values)).toEqual(new Set([expected]));
  });
});

test("each of many objects from one builder keeps its own members", () => {
  const heats = Array.from({ length: 30 }, (_, index) => index);
  const code = `const row = (heat) => ({ heat }); const rows = [${heats.map((it) => `row(${it})`).join()}]; probe(rows[process.env.ROW]);`;
  expect(heatIn(code)).toEqual(new Set(heats));
});

describe("a flag is not taken to be off", () => {
  const TEST = 'probe(config.ai.on ? "on" : "off");';

  test.each([
    ["behind a cursor", "let at = config; for (const key of process.argv) at = at[key]; at.on = true;"],
    ["behind a fold", "process.argv.reduce((at, key) => at[key], config).on = true;"],
    ["behind a getter", "function all() { return config; } all().ai.on = true;"],
  ])("%s", (_, code) => {
    expect(setOf(probe(`const config = { ai: { on: false } }; ${code} ${TEST}`).values)).toEqual(
      new Set(["on", "off"]),
    );
  });

  test("when the handler of a rejection gives nothing", () => {
    const code = 'async function load() { return true; } probe((await load().catch(() => {})) ? "on" : "off");';
    expect(setOf(probe(code).values)).toEqual(new Set(["on", "off"]));
  });
});

describe("a method's `this` shows", () => {
  const CLASS = "class T { heat = 0; read() { return 0; } go() { probe(Math.random() ? this.heat : this.read()); } }";
  const LITERAL = "{ heat: 0, go() { probe(this.heat); } }";

  test.each([
    ["a method that is replaced", `${CLASS} const t = new T(); t.read = () => 1;`, 1],
    ["a method that is replaced on the prototype", `${CLASS} T.prototype.read = () => 1;`, 1],
    ["a method that is merged in", `${CLASS} const t = Object.assign(new T(), { read: () => 1 });`, 1],
    ["a field that is merged in", `${CLASS} const t = new T(); Object.assign(t, { heat: 1 });`, 1],
    ["a method that is mixed in", `${CLASS} Object.assign(T.prototype, { read: () => 1 });`, 1],
    ["a merge into what a factory made", `${CLASS} const make = () => new T(); Object.assign(make(), { heat: 1 });`, 1],
    ["a subclass's merge", `${CLASS} class U extends T { f() { Object.assign(this, { heat: 1 }); } }`, 1],
    ["a base class's write", `class S { f() { this.heat = 1; } } ${CLASS.replace("T", "T extends S")}`, 1],
    ["a field under a quoted key", `${CLASS} const t = new T(); t["heat"] = 1;`, 1],
    ["a field that a helper sets", `${CLASS} const t = new T(); function f(x, k) { x[k] = 1; } f(t, "heat");`, 1],
    ["a helper's write to a literal", `const t = ${LITERAL}; function f(x) { x.heat = 1; } f(t);`, 1],
    ["a write to what a factory made", `function make() { return ${LITERAL}; } make().heat = 1;`, 1],
    ["a gap for a copy", `function make() { return ${LITERAL}; } const t = { ...make(), heat: 1 };`, "gap: syntax"],
    ["a gap for a method that is lent", `const t = ${LITERAL}; const u = { heat: 1, go: t.go };`, "gap: syntax"],
  ])("%s", (_, code, expected) => {
    expect(setOf(probe(code).values)).toEqual(new Set([0, expected]));
  });

  test("a write in a file that does not know the class", () => {
    const others = {
      "made.ts": 'import { T } from "./main.js"; export const t = new T();',
      "tune.ts": 'import { t } from "./made.js"; t.heat = 1;',
    };
    expect(setOf(probe(`export ${CLASS}`, others).values)).toEqual(new Set([0, 1]));
  });
});

test("a file that was not read may write to what it imports", () => {
  const others = { "tune.ts": 'import { a } from "./main.js";\na.heat = 1;\nif (' };
  expect(heatIn("export const a = {}; export function go() { probe(a); }", others)).toContain("gap: unread-file");
});

test.each<[string, string, Record<string, string>?]>([
  ["a prototype in a literal", "const a = { __proto__: { heat: 1 } };"],
  ["a prototype that is set", "const a = {}; Object.setPrototypeOf(a, { heat: 1 });"],
  ["a `finally` block", "function f() { const b = {}; try { return b; } finally { b.heat = 1; } } const a = f();"],
  ["a function with a built-in's name", "const Boolean = (x) => !x; const a = Boolean(false) ? { heat: 1 } : {};"],
  [
    "an export that is replaced",
    'const kit = require("./kit.cjs"); kit.make = () => ({ heat: 1 }); const a = kit.make();',
    { "kit.cjs": "exports.make = () => ({});" },
  ],
])("a value is seen behind %s", (_, code, others) => {
  expect(heatIn(`${code} probe(a);`, others)).toContain(1);
});
