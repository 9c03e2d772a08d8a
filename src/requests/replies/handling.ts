/** Whether the author already deals with a reply that holds no tool call. */
import { functionsCalledBy } from "../../flow/calls.js";
import { testsAround } from "../../flow/conditions.js";
import { followLocally, methodOfHolder, readsOf, type Holder, type Start } from "../../flow/flow.js";
import type { Frame } from "../../flow/frames.js";
import { ts } from "../../syntax/compiler.js";
import {
  accessOn,
  asMethodCall,
  contains,
  descendants,
  enclosingFunction,
  exitOf,
  initialOf,
  isAssignment,
  isEquality,
  isFunction,
  isNegation,
  keyOf,
  loopAround,
  methodCalledOn,
  operatorOf,
  siblingsOf,
  statementOf,
  unwrap,
  stringOf,
  wrapped,
} from "../../syntax/nodes.js";
import { declarationOf } from "../../syntax/scope.js";
import type { Request } from "../request.js";
import { ifTesting, isNothing, PROSE_STOP, whenMissing, type Known } from "./missing.js";
import { positionalReads } from "./positional.js";

export interface Handling {
  /** The `if` or `switch`, or the first statement after the loop. */
  at: ts.Statement;
  /** The branch that runs without a call, if it is written out. */
  branch: ts.Statement | undefined;
  frame: Frame;
  /** All that runs without a call, up to the end of its block. */
  statements: readonly ts.Statement[];
}

const TOOL_TEST = /tool_?use|\.name\b/i;

export function findHandling(request: Request): Handling[] {
  const { reply, dialect } = request;
  const known = new Map<ts.Node, unknown>();
  const frames = new Map<ts.Node, Frame>();
  const note = (starts: readonly Start[], value: unknown): Holder[] => {
    const holders = followLocally(starts.map(({ node, frame }) => ({ node, frame }))).holders.filter(
      (it) => !isDefaulted(it),
    );
    for (const { node, frame } of holders) {
      known.set(node, value);
      frames.set(node, frame);
    }
    return holders;
  };
  const content = reply.content.holders;
  const loops = content.flatMap((list) => loopOver(list) ?? []);
  const calls = followLocally([
    ...searches(request, content, /^filter$/),
    ...loops.flatMap(({ lists }) => lists),
  ]).holders;
  note(readsOf(calls, "length"), 0);
  note(searches(request, content, /^some$/), false);
  note(searches(request, content, /^find(Last)?Index$/), -1);
  const reasons = note(readsOf(reply.message.holders, dialect.stopReason), PROSE_STOP);
  let starts: Start[] = [
    ...searches(request, content, /^find(Last)?$/),
    ...searches(request, calls, /^(find|at)$/, /(?:)/),
    ...readsOf(calls, "0"),
    ...calls.flatMap(({ node, frame }) =>
      ts.isArrayBindingPattern(node) && node.elements[0] ? { node: node.elements[0], frame } : [],
    ),
    ...positionalReads(request),
    ...loops.flatMap(({ blocks }) => blocks),
    ...content.flatMap((holder) => searchHelperCall(holder, request)),
  ];
  for (let hops = 0; starts.length > 0 && hops < 4; hops++) {
    starts = note(starts, undefined)
      .flatMap((holder) => missingToo(holder, known))
      .filter(({ node }) => !known.has(node));
  }

  // `const missing = !call` is known too.
  for (const [node, frame] of Array.from(frames)) {
    const flag = ts.findAncestor(node.parent, (it) =>
      ts.isVariableDeclaration(it) ? true : ts.isExpression(it) ? false : "quit",
    );
    const test = initialOf(flag);
    const outcome = test && (isNegation(test) || isEquality(test)) ? whenMissing(test, known) : undefined;
    if (flag && outcome) note([{ node: flag, frame }], outcome.value);
  }
  const tests = new Map([...frames].map(([node, frame]) => [ifTesting(node), frame]));
  const usesReply = (branch: ts.Node): boolean =>
    [...content.map(({ node }) => node), ...known.keys()].some((node) => contains(branch, node));
  // An `if` that only logs when the call is there decides nothing.
  const decides = ({ at, branch }: Handling): boolean =>
    branch !== undefined ||
    !ts.isIfStatement(at) ||
    exitOf(at.thenStatement) !== undefined ||
    usesReply(at.thenStatement);
  return [
    ...[...tests]
      .flatMap(([statement, frame]) => (statement && handlingOf(statement, frame, known)) ?? [])
      .filter(decides),
    ...[...reasons, ...readsOf(followLocally(positionalReads(request)).holders, "type")].flatMap(
      (holder) => inSwitch(holder) ?? [],
    ),
    ...loops.flatMap(({ after }) => after ?? []),
  ];
}

function isDefaulted({ node, from }: Holder): boolean {
  const hasDefault =
    ts.isBinaryExpression(node) && /^(\?\?|\|\|)$/.test(operatorOf(node) ?? "") && !isNothing(node.right);
  return hasDefault || (from !== undefined && isDefaulted(from));
}

/** The code of a test, with that of the predicates that it names. */
function textOfTest(test: ts.Node | undefined, frame: Frame): string {
  if (!test) return "";
  const name = ts.isExpression(test) ? unwrap(test) : test;
  const named = ts.isIdentifier(name) ? [{ expression: name }] : descendants(test, ts.isCallExpression);
  return [test, ...named.flatMap((call) => functionsCalledBy(call, frame).map(({ fn }) => fn))]
    .map((node) => node.getText())
    .join();
}

function searches({ forcings, tools }: Request, lists: readonly Holder[], name: RegExp, clue = TOOL_TEST): Start[] {
  const forcesByName = forcings.some((forcing) => forcing.name) || tools.length === 1;
  return lists.flatMap(({ node, frame }) => {
    const method = methodOfHolder(node);
    if (!method || !name.test(method.name)) return [];
    const test = textOfTest(method.call.arguments[0], frame);
    // Under `any`, looking for one tool by name says nothing about the others.
    return clue.test(test) && (forcesByName || !/\.name\b/.test(test)) ? { node: method.call, frame } : [];
  });
}

/** What is read from a missing block with `?.`, picked by a test of it, or returned for it by a helper. */
function missingToo({ node, frame }: Holder, known: Known): Start[] {
  const access = wrapped(node) === node ? accessOn(node) : undefined;
  const choice = ts.findAncestor(
    node.parent,
    (it) => ts.isConditionalExpression(it) || ts.isStatement(it) || isFunction(it),
  );
  const truth =
    choice &&
    ts.isConditionalExpression(choice) &&
    contains(choice.condition, node) &&
    whenMissing(choice.condition, known);
  const picksNothing = truth && isNothing(truth.value ? choice.whenTrue : choice.whenFalse);
  const statement = ifTesting(node);
  const exit = statement && exitOf(handlingOf(statement, frame, known)?.branch);
  const { entry } = frame;
  return [
    ...(access && ts.isOptionalChain(access) ? [{ node: access, frame }] : []),
    ...(picksNothing ? [{ node: choice, frame }] : []),
    ...(exit && entry && ts.isReturnStatement(exit) && isNothing(exit.expression)
      ? [{ node: entry.call, frame: entry.caller }]
      : []),
  ];
}

/** The call of a helper that looks through the blocks for a tool call, and ends by returning nothing. */
function searchHelperCall({ frame }: Holder, { levels }: Request): Start[] {
  const { entry } = frame;
  const body = entry?.fn.body;
  const last = body && ts.isBlock(body) ? body.statements.at(-1) : undefined;
  const endsEmpty =
    last && (ts.isIterationStatement(last, false) || (ts.isReturnStatement(last) && isNothing(last.expression)));
  const isHelper = levels.every((level) => level.frame !== frame);
  return entry && endsEmpty && isHelper && TOOL_TEST.test(entry.fn.getText())
    ? [{ node: entry.call, frame: entry.caller }]
    : [];
}

export function throwsAlways({ statements }: Handling): boolean {
  const exit = exitOf(statements.at(-1));
  const returns = statements.some(
    (it) => descendants(it, ts.isReturnStatement, (node) => !isFunction(node)).length > 0,
  );
  return exit !== undefined && ts.isThrowStatement(exit) && !returns;
}

export function following(statement: ts.Node): ts.Statement[] {
  return siblingsOf(statement)?.filter((sibling) => sibling.pos >= statement.end) ?? [];
}

export function handlingOf(at: ts.IfStatement, frame: Frame, known: Known): Handling | undefined {
  const truth = whenMissing(at.expression, known);
  if (!truth) return undefined;
  const branch = truth.value ? at.thenStatement : at.elseStatement;
  const rest = exitOf(at.thenStatement) ? following(at) : [];
  return { at, branch, frame, statements: branch ? [branch] : rest };
}

function inSwitch({ node: { parent: at }, frame }: Start): Handling | undefined {
  if (!ts.isSwitchStatement(at)) return undefined;
  const { clauses } = at.caseBlock;
  const caseOf = (labels: RegExp): ts.CaseOrDefaultClause | undefined =>
    clauses.find((it) => ts.isCaseClause(it) && labels.test(stringOf(it.expression) ?? ""));
  const clause = caseOf(/^(end_turn|text)$/) ?? clauses.find(ts.isDefaultClause);
  return clause && caseOf(/^tool_use$/) && { at, branch: undefined, frame, statements: clause.statements };
}

interface Loop {
  /** The variables in which it keeps one call, and those in which it gathers them. */
  blocks: Start[];
  lists: Start[];
  /** The code that runs when it returns no call. */
  after: Handling | undefined;
}

function loopOver({ node, frame }: Holder): Loop | undefined {
  const isIndexed = ts.isElementAccessExpression(node.parent) && keyOf(node.parent) === undefined;
  const forEach = methodCalledOn(node)?.name === "forEach" ? methodCalledOn(node)?.call.arguments[0] : undefined;
  const loop = isIndexed ? loopAround(node) : ts.isForOfStatement(node.parent) ? node.parent : undefined;
  const body = loop?.statement ?? (forEach && isFunction(forEach) ? forEach.body : undefined);
  if (!body || !TOOL_TEST.test(textOfTest(body, frame))) return undefined;
  const isForCall = (it: ts.Node): boolean =>
    /!==? ["']tool_use/.test(body.getText()) ||
    testsAround(it).some(
      ({ test, equals, holds }) =>
        holds && test && contains(body, test) && TOOL_TEST.test(textOfTest(equals ?? test, frame)),
    );
  const inside = <T extends ts.Node>(matches: (it: ts.Node) => it is T): T[] =>
    descendants(body, matches, (it) => !isFunction(it)).filter(isForCall);
  const startingAs = (empty: RegExp, name: ts.Node | undefined): Start[] => {
    const declaration = name && ts.isIdentifier(name) ? declarationOf(name) : undefined;
    const isEmpty =
      declaration && ts.isVariableDeclaration(declaration) && empty.test(initialOf(declaration)?.getText() ?? "");
    return isEmpty && enclosingFunction(declaration) === enclosingFunction(node) ? [{ node: declaration, frame }] : [];
  };
  const rest = following(loop ?? (statementOf(node) as ts.Node));
  const [at] = loop && inside(ts.isReturnStatement).length > 0 ? rest : [];
  const pushes = inside(ts.isCallExpression)
    .map(asMethodCall)
    .filter((method) => method?.name === "push");
  return {
    blocks: inside(isAssignment).flatMap(({ left }) => startingAs(/^(|null|undefined|false)( as .*)?$/, left)),
    lists: pushes.flatMap((push) => startingAs(/^\[\]/, push?.receiver)),
    after: at && { at, branch: at, frame, statements: rest },
  };
}
