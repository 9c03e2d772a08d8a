/** Loops that answer the tool calls of one turn, found by following each item's `id` into a tool result. */
import { follow, readsOf, type Holder } from "../../flow/flow.js";
import { nearby } from "../../flow/nearby.js";
import type { Frame } from "../../flow/frames.js";
import { remember } from "../../model/remember.js";
import { ts } from "../../syntax/compiler.js";
import {
  asMethodCall,
  callTaking,
  contains,
  descendants,
  enclosingFunction,
  isFunction,
  keyOf,
  unwrap,
} from "../../syntax/nodes.js";
import { spellingsOf, type Source } from "../../syntax/source.js";
import { programSources } from "../program.js";
import type { Survey } from "../survey.js";

/** The key that ties a result to its call, in the Messages API and in Converse. */
const RESULT_KEYS = ["tool_use_id", "toolUseId"];
/** The key as it is given a value, not as a type declares it. */
const RESULT_KEY = new RegExp(`(?:${RESULT_KEYS.join("|")})["']?(?:: (?!string\\b|z\\.)|\\s*[,}])`);

export interface CallLoop {
  /** A loop statement, or the callback of `map` or `forEach`. */
  loop: ts.Node;
  /** The places that a result reaches; `path` leads down to the call's id. */
  results: Holder[];
}

const loopsBySurvey = new WeakMap<Survey, CallLoop[]>();

export function callLoops(survey: Survey): CallLoop[] {
  return remember(loopsBySurvey, survey, () => {
    const makers = programSources(survey, RESULT_KEY).flatMap(resultMakers);
    if (makers.length === 0) return [];
    // Following the items of every loop would parse much of the project.
    const words = new Set(makers);
    const clue = new RegExp(`${RESULT_KEY.source}|[=e] ["']tool_use["']|ToolUseBlock`);
    return programSources(survey, clue).flatMap((source) => loopsIn(source, words));
  });
}

/** The words that a loop needs one of to make a result: its key, or the name of a function that writes it. */
function resultMakers(source: Source): string[] {
  return RESULT_KEYS.flatMap((key) =>
    spellingsOf(source, key).flatMap((node) => {
      const fn = enclosingFunction(node);
      return [key, (fn && (keyOf(fn) ?? keyOf(fn.parent))) ?? key];
    }),
  );
}

function isLoop(node: ts.Node): boolean {
  if (!isFunction(node)) return ts.isForOfStatement(node) || ts.isForStatement(node);
  return /^(map|flatMap|forEach)$/.test(asMethodCall(callTaking(node))?.name ?? "");
}

function loopsIn(source: Source, words: ReadonlySet<string>): CallLoop[] {
  const loops = new Set<ts.Node>();
  for (const word of [...words].flatMap((it) => spellingsOf(source, it))) {
    for (let node = word; node.parent; node = node.parent) if (isLoop(node)) loops.add(node);
  }
  const frame = nearby();
  return [...loops].flatMap((loop): CallLoop[] => {
    const { holders } = follow(itemsOf(loop).map((node) => ({ node, frame })));
    const calls = [...holders, ...follow(readsOf(holders, "toolUse")).holders];
    const ids = [...readsOf(calls, "id"), ...readsOf(calls, "toolUseId")];
    const results = follow(ids).carriers.filter(({ path }) => RESULT_KEYS.includes(path.at(-1) ?? ""));
    return results.length > 0 ? [{ loop, results }] : [];
  });
}

/** The declarations that hold the current item. */
function itemsOf(loop: ts.Node): readonly ts.Node[] {
  if (isFunction(loop)) return loop.parameters.slice(0, 1);
  const { initializer, statement } = loop as ts.ForOfStatement | ts.ForStatement;
  const own = initializer && ts.isVariableDeclarationList(initializer) ? initializer.declarations : [];
  if (ts.isForOfStatement(loop)) return own;
  const isIndexed = (node: ts.Node): node is ts.ElementAccessExpression =>
    ts.isElementAccessExpression(node) &&
    own.some(({ name }) => name.getText() === unwrap(node.argumentExpression).getText());
  return descendants(statement, isIndexed);
}

/** A holder and the calls that lead to it, innermost first, up to the one in the loop. Empty if it runs outside. */
export function routeWithin(loop: ts.Node, { node, frame }: { node: ts.Node; frame: Frame }): ts.Node[] {
  if (contains(loop, node)) return [node];
  const outer = frame.entry ? routeWithin(loop, { node: frame.entry.call, frame: frame.entry.caller }) : [];
  return outer.length > 0 ? [node, ...outer] : [];
}

/** Whether a `return`, `throw` or `break` ends the whole loop, and not just the handling of one call. */
export function endsLoop(exit: ts.Statement | undefined, loop: ts.Node): boolean {
  if (!exit || ts.isContinueStatement(exit)) return false;
  if (ts.isThrowStatement(exit)) return true;
  if (ts.isReturnStatement(exit))
    return contains(loop, exit) && !contains(loop, ts.findAncestor(exit, isFunction) ?? exit);
  const left = ts.findAncestor(exit, (node) => ts.isSwitchStatement(node) || ts.isIterationStatement(node, false));
  return left === loop || (exit as ts.BreakStatement).label !== undefined;
}
