import { expect, test } from "vitest";
import { endingsOf } from "../../src/flow/endings.js";
import { membersOf } from "../../src/flow/objects.js";
import { probe, setOf } from "./program.js";

const TURNS = 'const ask = { role: "user" }, say = { role: "assistant" }, go = () => Math.random() > 0.5;';

/** With `?` after a role that other code may follow up. */
function rolesIn(code: string): Set<string> {
  const endings = probe(`${TURNS} export function f(given) { ${code} }`).values.flatMap((list) => endingsOf(list));
  return new Set(
    endings.flatMap(({ value, mayBeFollowed }) =>
      [...setOf(membersOf([value], "role"))].map((role) => `${String(role)}${mayBeFollowed ? "?" : ""}`),
    ),
  );
}

test.each([
  ["probe([ask, say]);", ["assistant"]],
  ["probe([ask, say, ...given]);", ["<unknown>", "assistant?"]],
  ["probe([ask].concat(go() ? [say] : []));", ["user", "assistant"]],
  ["probe([ask, say].map((it) => ({ role: it.role })));", ["assistant"]],
  ["probe([say, ask].map((it) => ({ role: it.role })));", ["user"]],
  ['probe(given.map((it) => ({ role: it.mine ? "user" : "assistant" })));', ["<unknown>"]],
  ['probe([ask, say].filter((it) => it.role !== "assistant"));', ["user"]],
  ["const list = []; for (const it of [say, ask]) list.push({ role: it.role }); probe(list);", ["user"]],
  ["const list = []; const add = (to, it) => to.push(it); add(list, ask); add(list, say); probe(list);", ["assistant"]],
  ["const list = [ask]; const body = { list }; list.push(say); probe(body.list);", ["assistant"]],
  ["const list = [ask]; while (go()) { probe(list); list.push(say); }", ["user?", "assistant"]],
  ["const list = [ask]; while (go()) { probe(list); list.push(say); list.push(ask); }", ["user?", "user"]],
  [
    "const list = [ask]; while (go()) { probe(list); list.push(say); if (go()) list.push(ask); }",
    ["user?", "user", "assistant?"],
  ],
  ["const list = [ask]; while (go()) { probe(list); if (go()) { list.push(say); break; } }", ["user"]],
  ["const list = []; while (go()) { list.push(ask); probe(list); list.push(say); }", ["user"]],
  ["let body; if (go()) { const list = [say]; list.push(ask); body = { list }; } probe(body.list);", ["user"]],
  [
    "let body; const list = [say]; if (go()) list.push(ask); body = { list }; probe(body.list);",
    ["assistant?", "user"],
  ],
])("%s", (code, roles) => {
  expect(rolesIn(code)).toEqual(new Set(roles));
});
