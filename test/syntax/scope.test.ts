/** Each name must lead to the declaration that TypeScript's checker binds it to. */
import fs from "node:fs";
import path from "node:path";
import { ts } from "ts-morph";
import { expect, test } from "vitest";
import { declarationOf, isReference } from "../../src/syntax/scope.js";
import { CHECKOUT } from "../support/sandbox.js";
import { openProject } from "./project.js";

const SHADOWS = `import a, { b as c, type T } from "m";
import * as d from "n";
export { a, c as e };
var v = 1;
function hoists(p = v) {
  use(v, w, x, later);
  if (p) { var v = 2; var { w, y: [x] } = d; }
  for (var i of []) use(i);
  function later() { return () => v + i; }
}
function bodyHidesParameter(a) { { const a = 1; use(a); } return a; }
function defaultSeesOuter(p = c) { const c = 1; return c + p; }
const named = function a() { return a; };
const klass = class c { static self = c; method(c) { return c; } };
try { use(a); } catch ({ a }) { use(a); }
for (let a = 0; a < 1; a++) { const c = a; use({ c }); }
switch (a) { case 1: let c = 1; default: use(c); }
a: for (;;) { break a; }
enum Level { a = 1, twice = a * 2 }
namespace Space { export const a = 1; use(a); }
use(Space.a, Level.a);
class Static { static { var c = 1; use(c); } field = c; }
interface Same { a: typeof a } const Same = 1;
let same: Same = Same;
let typed: typeof Same;
function generic<T>(value: T): T { return value; }
type Mapped = { [T in "x"]: T };
type Inferred<U> = U extends (infer T)[] ? T : T;
type Callable = { (a: 1): typeof a; new <T>(c: T): T };
class Implements implements Same {}
function overloaded(a: 1): void;
function overloaded(a) { overloaded(a); }
const element = <a c={c}><Static /></a>;
`;

function checkerFor(file: string, text: string): { root: ts.SourceFile; checker: ts.TypeChecker } {
  const root = ts.createSourceFile(file, text, ts.ScriptTarget.Latest, true);
  const options = { noLib: true, noResolve: true, types: [], target: ts.ScriptTarget.Latest, jsx: ts.JsxEmit.Preserve };
  const host = { ...ts.createCompilerHost(options), getSourceFile: () => root };
  return { root, checker: ts.createProgram([file], options, host).getTypeChecker() };
}

/** For the start of each identifier, the starts of the declarations that it is bound to. */
function bindingsIn(file: string, text: string): Map<number, number[]> {
  const { root, checker } = checkerFor(file, text);
  const bindings = new Map<number, number[]>();
  const symbolOf = (name: ts.Identifier): ts.Symbol | undefined => {
    if (ts.isExportSpecifier(name.parent)) return checker.getExportSpecifierLocalTargetSymbol(name.parent);
    const isShorthand = ts.isShorthandPropertyAssignment(name.parent);
    return isShorthand ? checker.getShorthandAssignmentValueSymbol(name.parent) : checker.getSymbolAtLocation(name);
  };
  const visit = (node: ts.Node): void => {
    if (ts.isIdentifier(node))
      bindings.set(node.getStart(), symbolOf(node)?.declarations?.map((it) => it.getStart()) ?? []);
    ts.forEachChild(node, visit);
  };
  visit(root);
  return bindings;
}

const own = (file: string): [string, string] => [file, fs.readFileSync(path.join(CHECKOUT, file), "utf8")];

test.each([["shadows.tsx", SHADOWS], own("src/syntax/scope.ts"), own("src/syntax/types.ts")])("%s", (file, text) => {
  const { project, sandbox } = openProject({ [file]: text });
  const expected = bindingsIn(file, text);
  const uses = [...project.source(sandbox.path(file))!.identifiers.values()].flat().filter(isReference);
  const wrong = uses.filter((use) => {
    const starts = expected.get(use.getStart()) ?? [];
    const found = declarationOf(use);
    return found ? !starts.includes(found.getStart()) : starts.length > 0;
  });
  expect(uses.length).toBeGreaterThan(50);
  expect(wrong.map((use) => `${use.text} in: ${text.slice(use.pos - 20, use.end + 10)}`)).toEqual([]);
});

test("each script of a page has its own names", () => {
  const script = '<script type="module">const a = 1; use(a);</script>';
  const { project, sandbox } = openProject({ "a.html": script + script });
  const [first, firstUse, second, secondUse] = project.source(sandbox.path("a.html"))!.identifiers.get("a")!;
  expect(declarationOf(firstUse!)?.name.pos).toBe(first!.pos);
  expect(declarationOf(secondUse!)?.name.pos).toBe(second!.pos);
});
