import { describe, expect, test } from "vitest";
import { anywhereAt } from "../../src/flow/anywhere.js";
import { callersOf, type Callers } from "../../src/flow/callers.js";
import { follow, type Flow } from "../../src/flow/flow.js";
import { callTaking, isFunction, type FunctionNode } from "../../src/syntax/nodes.js";
import { sourceWith } from "./program.js";

function flowIn(code: string): Flow {
  const starts = sourceWith(`${code}\nfunction end(value) {}`).strings.filter(({ text }) => text === "start");
  return follow(starts.map((node) => ({ node, frame: anywhereAt(node) })));
}

function callersIn(code: string, others?: Record<string, string>): Callers {
  const names = sourceWith(code, others).identifiers.get("ask") ?? [];
  return callersOf(names.map(({ parent }) => parent).find(isFunction) as FunctionNode);
}

describe("a value is followed", () => {
  test.each([
    ['new Promise((resolve) => resolve("start")).then((it) => end(it));'],
    ['function* all() { yield "start"; } for (const it of all()) end(it);'],
    ['function last(...given) { return given[1]; } end(last(...[0, "start"]));'],
    ['let it; ({ inner: [it] } = { inner: ["start"] }); end(it);'],
    ['for (const [, it] of Object.entries({ key: "start" })) end(it);'],
    ['[].concat(["start"]).reverse().reduce((sum, it) => end(it), 0);'],
    ['function add(list) { list.push("start"); } const list = []; add(list); end(list.at(-1));'],
    ['const [it, setIt] = React.useState(); setIt("start"); end(it);'],
    ['bus.on("done", (it) => end(it)); bus.emit("done", "start");'],
    ['function f(x) { if (x) { var it = 0; end(it); } var it = "start"; }'],
  ])("%s", (code) => {
    expect(flowIn(code).holders.map(({ node }) => callTaking(node)?.expression.getText())).toContain("end");
  });
});

describe("a value that is dropped leaves a gap", () => {
  test.each([
    ['throw { id: "start" };', "syntax"],
    ['function f() { return arguments[0]; } f("start");', "syntax"],
    ['const deep = [[[[[[["start"]]]]]]];', "limit"],
    ['import { keep } from "./gone.js"; keep("start");', "unresolved"],
    ['globalThis.id = "start";', "escapes"],
  ])("%s", (code, kind) => {
    expect(flowIn(code).gaps.map((gap) => gap.kind)).toEqual([kind]);
  });

  test("and one that is used up leaves none", () => {
    expect(flowIn('const id = "start"; if (id === "a" || typeof id) console.log(`${id}`);').gaps).toEqual([]);
  });
});

describe("callers", () => {
  test.each([
    [
      "through a package's wrapper",
      'import memoize from "memoize"; function ask() {} const once = memoize(ask); once(1);',
      "once(1)",
    ],
    ["in a base class", "class A { go() { this.ask(1); } } class B extends A { ask() {} }", "this.ask(1)"],
    ["by super", "class A { ask() {} } class B extends A { go() { super.ask(1); } }", "super.ask(1)"],
    ["by a computed key", "class A { ask() {} go(name) { this[name](1); } }", "this[name](1)"],
    ["in a namespace", "namespace N { export function ask() {} } N.ask(1);", "N.ask(1)"],
  ])("are found %s", (_, code, call) => {
    const { calls, gaps } = callersIn(code, { "package.json": '{ "dependencies": { "memoize": "10" } }' });
    expect({ calls: calls.map((it) => it.getText()), gaps }).toEqual({ calls: [call], gaps: [] });
  });

  test("count in a folder that is only named like one of tests", () => {
    const others = { "api/tests/route.ts": 'import { ask } from "../../main.js"; export const POST = () => ask(1);' };
    expect(callersIn("export function ask() {}", others).calls).toHaveLength(1);
  });

  test.each([
    ["function ask() {} ask.apply(null, [1]);", "syntax"],
    ["function ask() {} const bound = ask.bind(null, 1); bound();", "syntax"],
    ["globalThis.tools = { ask() {} }; export const f = (tools) => tools.ask(1);", "escapes"],
  ])("have a gap in %s", (code, kind) => {
    expect(callersIn(code).gaps.map((gap) => gap.kind)).toEqual([kind]);
  });

  test("have none where an object is lost and nothing goes by the function's key", () => {
    expect(callersIn("const tools = { ask() {} }; tools.ask(); throw tools;").gaps).toEqual([]);
  });
});

test.each(['f.call(null, "start");', 'f.apply(null, ["start"]);'])("a value is followed into %s", (call) => {
  const { holders } = flowIn(`function f(it) { end(it); } ${call}`);
  expect(holders.map(({ node }) => callTaking(node)?.expression.getText())).toContain("end");
});
