import { describe, expect, test } from "vitest";
import { scalarsOf, truthOf } from "../../src/flow/compute.js";
import { evaluate } from "../../src/flow/evaluate.js";
import { membersOf } from "../../src/flow/objects.js";
import { asIf, pinOf } from "../../src/flow/pin.js";
import type { Frame } from "../../src/flow/frames.js";
import type { Value } from "../../src/flow/values.js";
import { probe, setOf, type Probe } from "./program.js";

const ID = 'const ID = "acme-large-4-6";';

function worldOf({ source, frame }: Probe, text: string): Frame {
  const values = evaluate(source.identifiers.get("ID")?.at(-1) ?? source.file, frame);
  return asIf(frame, pinOf(values.find(({ kind }) => kind === "literal") as Value, values, text));
}

describe("a test of an id comes out for the id that it is asked about", () => {
  test.each([
    ["", 'ID.includes("4-6")'],
    ["", "/-4-\\d$/.test(ID.toUpperCase())"],
    ["", 'Number(ID.split("-")[2]) < 5'],
    ["", '`vendor/${ID}`.endsWith("6")'],
    ["", 'ID.match(/-(\\d)-/)?.[1] === "4"'],
    ["", '["o3", "acme-large-4-6"].includes(ID)'],
    ['const OLD = new Set(["o3"]); OLD.add("acme-large-4-6");', "OLD.has(ID)"],
    ['const CAN = { "large-4-6": { heat: true } };', 'CAN[ID.replace(/^acme-/, "")]?.heat'],
    ['const CAN = { "acme-large-4-6": 1 };', "ID in CAN"],
    ['const CAN = new Map(); CAN.set("acme-large-4-6", true);', "CAN.get(ID) ?? false"],
    ['const ROWS = [{ id: "acme-large-4", heat: true }];', "ROWS.find((row) => ID.startsWith(row.id))?.heat"],
    ['const isOld = (id) => ["acme-large-3", "acme-large-4"].some((it) => id.startsWith(it));', "isOld(ID)"],
    ['function isOld(id) { if (id.includes("5-5")) return false; return true; }', "isOld(ID)"],
    [
      'function isOld(id) { switch (id) { case "o3": case "acme-large-4-6": return true; default: return false; } }',
      "isOld(ID)",
    ],
    ['const IS_OLD = ID.includes("3-5") || ID.includes("4-6");', "IS_OLD && ID"],
  ])("%s %s", (setup, condition) => {
    const asked = probe(`${ID} ${setup} probe(${condition});`);
    expect(truthOf(asked.node, asked.frame)).toBe(true);
    expect(truthOf(asked.node, worldOf(asked, "acme-large-5-5"))).toBe(false);
  });

  test("also where the id is only a default", () => {
    const asked = probe('const ID = process.env.ID ?? "acme-large-4-6"; probe(ID.includes("4-6"));');
    expect(truthOf(asked.node, asked.frame)).toBeUndefined();
    expect(truthOf(asked.node, worldOf(asked, "acme-large-5-5"))).toBe(false);
  });

  test("and so does a constant of the module that depends on it", () => {
    const asked = probe(`${ID} const BASE = { ...(ID.includes("5-5") && { heat: 1 }) }; probe(BASE);`);
    expect(setOf(membersOf(asked.values, "heat"))).toEqual(new Set(["<undefined>"]));
    expect(setOf(membersOf(evaluate(asked.node, worldOf(asked, "acme-large-5-5")), "heat"))).toEqual(new Set([1]));
  });
});

describe("a test stays open where the code does not decide it", () => {
  test.each([
    ['const seen = new Set(); export const add = (id) => seen.add(id); probe(seen.has("a"));'],
    ['const list = ["a"]; list.pop(); probe(list.includes("a"));'],
    ['probe(["b", ...JSON.parse(process.env.MORE)].includes("a"));'],
    ["let isFirst = true; export function f() { probe(isFirst); isFirst = false; }"],
    ['function has(id) { for (const it of JSON.parse(process.env.IDS)) if (it === id) return true; } probe(has("a"));'],
    ["function f(depth) { probe(depth + 1 < 3); } f(0);"],
    [`probe(/^(a+)+$/.test("${"a".repeat(60)}!"));`],
  ])("%s", (code) => {
    const { node, frame } = probe(code);
    expect(truthOf(node, frame)).toBeUndefined();
  });
});

test("a derived string is computed, but is no literal that could be edited", () => {
  const { node, frame, values } = probe(`${ID} probe("us." + ID.replace("acme-", "") + ":0");`);
  expect(scalarsOf(node, frame)).toEqual(["us.large-4-6:0"]);
  expect(setOf(values)).toEqual(new Set(["<text>"]));
});

test("a pin keeps to the row of a table that its value stands in", () => {
  const rows = Array.from({ length: 20 }, (_, index) => `k${index}: { id: "id-${index}", heat: ${index} }`);
  const { node, frame, values } = probe(
    `const ROWS = { ${rows.join()} }; export const f = (key) => probe({ ...ROWS[key] });`,
  );
  const ids = membersOf(values, "id");
  const pinned = evaluate(node, asIf(frame, pinOf(ids[7] as Value, ids)));
  expect(setOf(membersOf(pinned, "heat"))).toEqual(new Set([7]));
});

test("a flag that is toggled from its own value leaves both branches open", () => {
  const { values } = probe(`export class Panel {
    private state = { open: true };
    toggle() { this.state.open = !(this.state.open ?? true); }
    flip() { this.state.open = !(this.state.open ?? false); }
    show() { probe((this.state.open ?? true) ? "wide" : "narrow"); }
  }`);
  expect(setOf(values)).toEqual(new Set(["wide", "narrow"]));
});
