/**
 * An object that has a function inside travels far, and is often lost. That matters only if some call which was not
 * reached goes by the function's key, so those calls are asked what they run.
 */
import type { Gap } from "../syntax/answer.js";
import { ts } from "../syntax/compiler.js";
import { callOf, isAccess, type CallNode, type FunctionNode } from "../syntax/nodes.js";
import { sourceOf } from "../syntax/source.js";
import { anywhereAt } from "./anywhere.js";
import { functionsIn, surestCalleesOf } from "./calls.js";
import type { Flow, Holder, Lost } from "./flow.js";
import { isIndex } from "./steps/paths.js";
import { gapsOf, type Value } from "./values.js";

/** Of these the search for importers has already made sure that they name the function. */
const NAMED_GAPS = new Set<Gap["kind"]>(["unread-file", "markup"]);

function keyOfHolder({ path }: Holder): string | undefined {
  const key = path.at(-1);
  return isIndex(key) ? undefined : key;
}

/** The calls that the search forwards missed, and its gaps behind which there may be more. */
export function strayCallsOf(
  fn: FunctionNode,
  { gaps, escapes }: Flow,
  known: ReadonlySet<CallNode>,
): { calls: CallNode[]; gaps: Gap[] } {
  const isCheckable = (gap: Lost): boolean => !NAMED_GAPS.has(gap.kind) && keyOfHolder(gap.holder) !== undefined;
  const found = { calls: [] as CallNode[], gaps: gaps.filter((gap) => !isCheckable(gap)) as Gap[] };
  const lost = gaps.filter(isCheckable);
  const lent = escapes.filter((holder) => keyOfHolder(holder) !== undefined && ts.isJsxExpression(holder.node.parent));
  for (const key of new Set([...lost.map(({ holder }) => holder), ...lent].map(keyOfHolder))) {
    const cause = lost.find(({ holder }) => keyOfHolder(holder) === key);
    for (const call of callsByKey(fn, key as string).filter((it) => !known.has(it))) {
      const callees = surestCalleesOf(call, anywhereAt(call));
      if (functionsIn(callees).some((callee) => callee.fn === fn)) found.calls.push(call);
      else if (callees.some((callee) => mayBeLost(callee, cause))) found.gaps.push(escapeAt(call));
    }
  }
  found.gaps.push(
    ...callsByPlugins(fn, escapes)
      .filter((call) => !known.has(call))
      .map(escapeAt),
  );
  return found;
}

function escapeAt(call: CallNode): Gap {
  return { kind: "escapes", at: call, detail: call.expression.getText().slice(0, 40) };
}

/** Files that are loaded by a computed path get their arguments out of sight, and one may be the object that escaped. */
function callsByPlugins(fn: FunctionNode, escapes: readonly Holder[]): CallNode[] {
  const { importers } = sourceOf(fn).project;
  if (!importers.hasComputedImports) return [];
  const isPlugin = (path: string): boolean => importers.computedImports(path).length > 0;
  const isGiven = (call: CallNode): boolean => gapsOf(surestCalleesOf(call, anywhereAt(call))).length > 0;
  return [...new Set(escapes.flatMap((it) => keyOfHolder(it) ?? []))]
    .flatMap((key) => callsByKey(fn, key, isPlugin))
    .filter(isGiven);
}

/** What a package hands out can be the project's own function only if a store or a context was given it. */
function mayBeLost(callee: Value, cause: Lost | undefined): boolean {
  if (callee.kind === "external")
    return (
      (!cause || cause.kind === "escapes") && callee.path.includes("()") && /^use|^create/.test(callee.path[0] ?? "")
    );
  if (callee.kind !== "unknown" || !cause) return false;
  const isBuiltIn = (value: Value): boolean =>
    value.kind !== "unknown" || (value.part !== undefined && isBuiltIn(value.part.of));
  return !isBuiltIn(callee);
}

/** The calls of `.key(…)`, and of names that a pattern takes by that key, outside tests. */
function callsByKey(fn: FunctionNode, key: string, isWanted: (path: string) => boolean = () => true): CallNode[] {
  const { project } = sourceOf(fn);
  return project
    .programAt(project.search.filesWith(`${key}(`).filter(isWanted))
    .flatMap(({ identifiers }) => identifiers.get(key) ?? [])
    .flatMap((name) => callOf(isAccess(name.parent) && name.parent.expression !== name ? name.parent : name) ?? []);
}
