/** Code that takes text for the answer whenever there is some. Forcing left none. */
import { testsAround } from "../../flow/conditions.js";
import { ANY_KEY, followLocally, methodOfHolder, readsOf, follow, type Holder, type Start } from "../../flow/flow.js";
import type { Frame } from "../../flow/frames.js";
import { ts } from "../../syntax/compiler.js";
import {
  asMethodCall,
  contains,
  descendants,
  enclosingFunction,
  exitOf,
  isAssignment,
  isFunction,
  methodCalledOn,
  operatorOf,
  wrapped,
} from "../../syntax/nodes.js";
import { declarationOf } from "../../syntax/scope.js";
import { ifTesting } from "./missing.js";
import type { Objection } from "./objection.js";
import { outcomeOf } from "./outcome.js";
import { positionalReadsOn } from "./positional.js";
import { agreedResult, Probe } from "./probe.js";
import { leavesLoop, parsesJson } from "./stray-code.js";
import type { Trail } from "./trail.js";

const MAX_HOPS = 4;

/** `calls` are the places where the code takes a call's input. */
export function proseObjections(trail: Trail, calls: readonly Start[]): Objection[] {
  const object = (at: ts.Node, holder: Holder): Objection => ({ reason: "prose-taken-for-answer", at, holder, trail });
  const isOneOfAll = (holder: Holder): boolean => {
    const probe = trail.probeAt(holder);
    return trail.specimen.role !== "block" || probe.isIterated || probe.isGiven;
  };
  const mixed = trail.flow.holders
    .filter(isOneOfAll)
    .flatMap((holder) => sharedWithInput(holder, calls).map((at) => object(at, holder)));
  if (trail.specimen.role !== "block") return mixed;
  const exits = trail.flow.holders.flatMap((holder) => loopExits(trail, holder).map((at) => object(at, holder)));
  const known = madeOfProse(trail);
  const choices = [...known.values()].flatMap(({ holder }) => {
    const at = choiceOf(holder.node, known);
    return at ? object(at, holder) : [];
  });
  const firsts = trail.lists.flatMap((list) => findsEither(trail, list).map((at) => object(at, list)));
  return [
    ...mixed,
    ...firsts,
    ...firstOfOwnParts(trail, calls),
    ...[...exits, ...choices].filter(({ at }) => comesBeforeCall(at, calls)),
  ];
}

/** Text and calls are made into parts of the project's own, in one list, whose first is then taken for the call. */
function firstOfOwnParts(trail: Trail, calls: readonly Start[]): Objection[] {
  const picksOf = (starts: readonly Start[]): ts.Node[] => {
    const lists = follow(starts, { maxPath: 4 }).carriers.filter(({ path }) => path.length > 1 && path[0] === ANY_KEY);
    return positionalReadsOn(lists.filter(isUnsorted)).flatMap(({ node, fromEnd }) => (fromEnd ? [] : node));
  };
  return trail.readsOf("text").flatMap((read) => {
    const picks = picksOf([read]);
    const at = picks.length > 0 ? picksOf(calls).find((it) => picks.includes(it)) : undefined;
    return at && read.from ? { reason: "block-unexpected", at, holder: read.from, trail } : [];
  });
}

/** No filter has picked among the parts on their way here. */
function isUnsorted({ node, path, from }: Holder): boolean {
  return path.length === 0 || (asMethodCall(node)?.name !== "filter" && (!from || isUnsorted(from)));
}

/** A search that takes text or a call, whichever comes first. */
function findsEither(trail: Trail, { node, frame }: Holder): ts.Node[] {
  const method = methodOfHolder(node);
  const [callback] = method?.name === "find" ? method.call.arguments : [];
  if (!method || !callback || !trail.resultOf(callback, frame)?.value) return [];
  const call = { type: "tool_use", input: {}, toolUse: {} };
  return agreedResult(Probe.inCallees(callback, 0, call, frame))?.value ? [method.call] : [];
}

function loopExits(trail: Trail, holder: Holder): ts.Node[] {
  const probe = trail.probeAt(holder);
  if (ts.isIdentifier(holder.node) || !probe.isIterated) return [];
  const statements = descendants(probe.scope, ts.isStatement, (it) => !isFunction(it));
  return statements.filter((it) => (leavesLoop(it) || parsesJson(it)) && probe.reachOf(it) === "chosen");
}

type Known = Map<ts.Node, { holder: Holder; value: unknown }>;

/** The expressions that were empty under forcing and now are not, each with a value of its kind. */
function madeOfProse(trail: Trail): Known {
  const known: Known = new Map();
  const note = (holders: readonly Holder[], value: unknown): void => {
    for (const holder of holders) known.set(holder.node, { holder, value });
  };
  const flowOf = (starts: readonly Start[]): Holder[] => follow(starts, { maxPath: 2 }).holders;
  const searches = trail.lists.flatMap(({ node, frame }) => {
    const method = methodOfHolder(node);
    const finds = method && trail.resultOf(method.call.arguments[0], frame)?.value;
    return finds && !/tool_?use/i.test(method.call.getText()) ? { ...method, start: { node: method.call, frame } } : [];
  });
  const found = (name: RegExp): Holder[] =>
    flowOf(searches.filter((it) => name.test(it.name)).map(({ start }) => start));
  note(found(/^find(Last)?$/), trail.specimen.value);
  note(found(/^some$/), true);
  note(flowOf(readsOf(found(/^filter$/), "length")), 1);
  let texts = trail.readsOf("text");
  for (let hop = 0; hop < MAX_HOPS && texts.length > 0; hop++) {
    const { holders, carriers } = follow(texts, { maxPath: 1 });
    const fresh = holders.filter(({ node }) => !known.has(node));
    note(fresh, trail.specimen.value.text);
    note(followLocally(readsOf(fresh, "length")).holders, 1);
    texts = [...fresh, ...carriers].flatMap(longerText);
  }
  return known;
}

function longerText({ node, frame }: Holder): Start[] {
  const method = methodOfHolder(node);
  if (method) return /^(join|replace(All)?)$/.test(method.name) ? [{ node: method.call, frame }] : [];
  const target = gathererOf(node);
  return target ? [{ node: target, frame }] : [];
}

/** The variable that the value is added to. */
export function gathererOf(node: ts.Node): ts.Node | undefined {
  const write = ts.findAncestor(node, (it) => (ts.isStatement(it) ? "quit" : isAssignment(it)));
  const isAdded = write && isAssignment(write) && operatorOf(write) === "+=" && contains(write.right, node);
  return isAdded && ts.isIdentifier(write.left) ? declarationOf(write.left) : undefined;
}

/** The `if`, `?:`, `??` or `||` that now takes the text's side. */
function choiceOf(node: ts.Node, known: Known): ts.Node | undefined {
  const isTrue = (test: ts.Expression): boolean =>
    Boolean(outcomeOf(test, (it) => known.get(it) ?? typeOfKnown(it, known))?.value);
  const statement = ifTesting(node);
  if (statement) {
    const ends = exitOf(statement.thenStatement);
    const decides = statement.elseStatement !== undefined || (ends !== undefined && !ts.isContinueStatement(ends));
    return decides && isTrue(statement.expression) ? statement : undefined;
  }
  const { parent } = wrapped(node);
  if (ts.isConditionalExpression(parent)) return isTrue(parent.condition) ? parent : undefined;
  return /^(\?\?|\|\|)$/.test(operatorOf(parent) ?? "") && (parent as ts.BinaryExpression).left === wrapped(node)
    ? parent
    : undefined;
}

function typeOfKnown(node: ts.Node, known: Known): { value: unknown } | undefined {
  const isType = ts.isPropertyAccessExpression(node) && node.name.text === "type" && known.has(node.expression);
  return isType ? { value: "text" } : undefined;
}

/** The code that stands for `node` within `scope`: itself, or the call that leads to it. */
function within(scope: ts.Node, node: ts.Node, frame: Frame): ts.Node | undefined {
  if (contains(scope, node)) return node;
  return frame.entry && within(scope, frame.entry.call, frame.entry.caller);
}

/** Whether taking the text at `at` keeps the code from the call. */
function comesBeforeCall(at: ts.Node, calls: readonly Start[]): boolean {
  const scope = enclosingFunction(at) ?? at.getSourceFile();
  const uses = calls.flatMap(({ node, frame }) => within(scope, node, frame) ?? []);
  if (ts.isExpression(at)) return uses.some((use) => contains(at, use));
  const loop = ts.isIfStatement(at) ? undefined : ts.findAncestor(at, (it) => ts.isIterationStatement(it, false));
  if (loop && uses.some((use) => contains(loop, use))) return true;
  const start = loop ?? at;
  const isFallback = testsAround(start).some(({ test }) => !test || /tool|call|stop_?reason/i.test(test.getText()));
  const hasTakenCall = uses.some((use) => use.end <= start.pos && ts.findAncestor(use, ts.isReturnStatement));
  if (isFallback || hasTakenCall) return false;
  const skips = ts.isIfStatement(at) && !exitOf(at.thenStatement) ? (at.elseStatement ?? at) : undefined;
  return uses.some((use) => (skips ? contains(skips, use) : use.pos >= start.pos));
}

/** Text and a call's JSON that are gathered in one place. */
function sharedWithInput(holder: Holder, calls: readonly Start[]): ts.Node[] {
  const placeOf = (node: ts.Node): ts.Node | undefined => {
    const choice = ts.findAncestor(node, (it) => (ts.isExpression(it) ? isChoice(it) && !isChoice(it.parent) : "quit"));
    const push = asMethodCall(wrapped(node).parent);
    const list = push?.name === "push" && ts.isIdentifier(push.receiver) ? declarationOf(push.receiver) : undefined;
    return gathererOf(node) ?? list ?? (choice && !ifTesting(choice) && !methodCalledOn(choice) ? choice : undefined);
  };
  const places = new Set(calls.flatMap(({ node }) => placeOf(node) ?? []));
  const texts = readsOf([holder], "text").map(({ node }) => node);
  return texts.filter((node) => places.has(placeOf(node) ?? node));
}

function isChoice(node: ts.Node): boolean {
  return ts.isConditionalExpression(node) || /^(\?\?|\|\|)$/.test(operatorOf(node) ?? "");
}
