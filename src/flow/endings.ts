/** What a list can end with where it is read. */
import { ts } from "../syntax/compiler.js";
import {
  asMethodCall,
  callTaking,
  contains,
  dottedName,
  enclosingFunction,
  keyOf,
  loopAround,
  type MethodCall,
} from "../syntax/nodes.js";
import { sourceOf } from "../syntax/source.js";
import { elementsOf, initialElements } from "./arrays.js";
import { listOf } from "./assigned.js";
import { callbackResult } from "./calls.js";
import { scalarsOf, truthOfValues } from "./compute.js";
import { roundOf, settle, testsAround } from "./conditions.js";
import { evaluate } from "./evaluate.js";
import { jumpsBetween } from "./exits.js";
import { conditionsOf, mutationsOf, sitesOf, testsInHelper } from "./mutations.js";
import { Frame } from "./frames.js";
import { isNullish, isOpaque, under, valueAt, type Condition, type Mutation, type Value } from "./values.js";

export interface Ending {
  value: Value;
  /** Code that does not always run may put another element after it, or take it away. */
  mayBeFollowed: boolean;
}

const MAX_NESTING = 24;

/** A list that is run-time data ends with an unknown value, and so does whatever is made from it, element by element. */
export function endingsOf(list: Value, open: readonly Value[] = []): Ending[] {
  if (
    isNullish(list) ||
    open.some(({ node, frame }) => node === list.node && frame === list.frame && list.kind === "array")
  )
    return [];
  if (open.length > MAX_NESTING)
    return sure([valueAt(list.node, list.frame, { kind: "unknown", gap: { kind: "limit", at: list.node } })]);
  const reader = new EndReader([...open, list]);
  const changes = mutationsOf(list).flatMap((mutation) => {
    const when = /^(append|other|lost)$/.test(mutation.kind) && conditionsOf(mutation);
    return when ? { ...mutation, when: lessThoseOfName(when, mutation) } : [];
  });
  const pushes = changes.filter(({ kind }) => kind === "append");
  const isShortened = changes.some(({ kind, node }) => kind === "other" && asMethodCall(node)?.name !== "shift");
  const initial = pushes.some(isCertain) ? [] : doubted(reader.initial(list), pushes.length > 0);
  const pushed = pushes.flatMap((push) => {
    const fates = pushes.map((other, index) =>
      other === push ? "no" : follows(other, push, index > pushes.indexOf(push)),
    );
    return fates.includes("surely") ? [] : doubted(reader.pushed(push), fates.includes("maybe"));
  });
  const lost = changes.flatMap(({ gap, node, frame }) => (gap ? valueAt(node, frame, { kind: "unknown", gap }) : []));
  const endings = doubted([...initial, ...pushed, ...assignedByIndex(list), ...sure(lost)], isShortened);
  return endings.map((ending) => ({ ...ending, value: under(list.when, [ending.value])[0] as Value }));
}

/** A list that is read by way of a name has been through the branch that declares the name. */
function lessThoseOfName(when: readonly Condition[], { keeper, use }: Mutation): Condition[] {
  const passed = testsAround(keeper, use);
  return when.filter(({ test, holds }) => !test || !passed.some((it) => it.test === test && it.holds === holds));
}

/** An element that is written at some index may be the last. */
function assignedByIndex(list: Value): Ending[] {
  const writes = mutationsOf(list).filter((it) => it.kind === "set" && it.path.length === 1 && conditionsOf(it));
  const elements = writes.flatMap(({ values, frame }) => values.flatMap((value) => evaluate(value, frame)));
  return doubted(sure(elements.filter(({ kind }) => kind === "object")));
}

type Push = Mutation & { when: Condition[] };

function sure(values: readonly Value[]): Ending[] {
  return values.map((value) => ({ value, mayBeFollowed: false }));
}

function doubted(endings: Ending[], mayBeFollowed = true): Ending[] {
  return mayBeFollowed ? endings.map(({ value }) => ({ value, mayBeFollowed })) : endings;
}

function isCertain({ when, values }: Push): boolean {
  return when.every(({ settled }) => settled) && !values.every(ts.isSpreadElement);
}

/** Whether `next` runs between `push` and the read. */
function follows(next: Push, push: Push, isListedLater: boolean): "surely" | "maybe" | "no" {
  const [[from], [to]] = [sitesOf(push), sitesOf(next)];
  const { use, keeper } = push;
  const ifCertain = isCertain(next) ? "surely" : "maybe";
  if (next.use !== use) return isListedLater ? ifCertain : "no";
  const scope = enclosingFunction(from.node) ?? from.node.getSourceFile();
  const isAlongside = enclosingFunction(to.node) === enclosingFunction(from.node);
  const isBefore = (node: ts.Node): boolean =>
    node.end <= use.pos && contains(enclosingFunction(node) ?? node.getSourceFile(), use);
  if (isAlongside && isListedLater && (isBefore(to.node) || !isBefore(from.node))) {
    return ifCertain === "surely" && isBefore(from.node) ? "surely" : followsInLine(next, push);
  }
  if (isBefore(from.node))
    return contains(scope, to.node) && to.node.pos > from.node.pos && to.node.end <= use.pos ? "maybe" : "no";
  if (!isBefore(to.node)) return isAlongside ? "no" : "maybe";
  const round = isAlongside ? roundOf(from.node, use, keeper) : undefined;
  if (round) return contains(round, to.node) ? ifCertain : "no";
  return runsBetween(from.node, to.node, use) ? "no" : ifCertain;
}

/** For two pushes in one function, or in the helpers that it calls. */
function followsInLine(next: Push, push: Push): "surely" | "maybe" | "no" {
  const [own, others] = [sitesOf(push), sitesOf(next)];
  const level = others.findIndex(({ node }, index) => node !== own[index]?.node);
  const [from, to] = [own[level], others[level]];
  if (!from || !to) return "no";
  const tests = testsAround(to.node, from.node);
  const isOtherArm = testsAround(from.node, to.node).some((mine) =>
    tests.some(({ test }) => test && test === mine.test),
  );
  if (isOtherArm) return "no";
  const loop = loopAround(to.node);
  const whens = [
    settle(tests, to.frame),
    ...others.slice(level + 1).map((site) => settle(testsInHelper(site), site.frame)),
  ];
  const isSure = whens.every((when) => when?.every(({ settled }) => settled)) && (!loop || contains(loop, from.node));
  return isSure && !next.values.every(ts.isSpreadElement) && !jumpsBetween(from.node, to.node, push.use)
    ? "surely"
    : "maybe";
}

/** Whether the function that holds `push` is called, by its name or as a callback, between `start` and `end`. */
function runsBetween(push: ts.Node, start: ts.Node, end: ts.Node): boolean {
  const fn = enclosingFunction(push);
  const name = fn && (keyOf(fn) ?? keyOf(fn.parent));
  const uses = name === undefined ? [] : (sourceOf(end).identifiers.get(name) ?? []);
  return [push, ...uses].some(
    (node) => node.getSourceFile() === end.getSourceFile() && node.pos >= start.end && node.end <= end.pos,
  );
}

class EndReader {
  constructor(private readonly open: readonly Value[]) {}

  initial(list: Value): Ending[] {
    const { kind, node, frame } = list;
    const method = kind === "array" ? asMethodCall(node) : undefined;
    if (kind === "array" && ts.isArrayLiteralExpression(node)) return this.listed(node.elements, frame);
    return (method && this.derived(method, frame)) ?? sure(initialElements(list).at(-1)?.values ?? []);
  }

  /** A loop that copies another list, element by element, ends with what it makes of that list's end. */
  pushed(push: Push): Ending[] {
    const { node, frame, values, when } = push;
    const item = itemAround(node, push.use);
    const source = item && listOf(item);
    if (!item || !source)
      return this.listed(values, frame).map((it) => ({ ...it, value: under(when, [it.value])[0] as Value }));
    return this.of(source, frame).flatMap((ending) => {
      if (isOpaque(ending.value)) return ending;
      const turn = new Frame(frame.root, frame.depth, frame.entry);
      for (const name of [item, item.name]) turn.values.set(name, { answer: [ending.value] });
      return settle(testsAround(node, source), turn) ? doubted(this.listed(values, turn), ending.mayBeFollowed) : [];
    });
  }

  private of(list: ts.Expression, frame: Frame): Ending[] {
    return evaluate(list, frame).flatMap((value) => endingsOf(value, this.open));
  }

  private listed(nodes: readonly ts.Expression[], frame: Frame): Ending[] {
    const last = nodes.at(-1);
    if (!last) return [];
    if (!ts.isSpreadElement(last)) return sure(evaluate(last, frame));
    return this.joined(evaluate(last.expression, frame), () => this.listed(nodes.slice(0, -1), frame));
  }

  /** The endings of `tails`, and of what stands before them where they may be empty. */
  private joined(tails: readonly Value[], before: () => Ending[]): Ending[] {
    const endings = tails.flatMap((tail) => (tail.kind === "object" ? sure([tail]) : endingsOf(tail, this.open)));
    const thin = tails.filter((tail) => tail.kind !== "object" && !elementsOf(tail).some(({ certain }) => certain));
    if (thin.length === 0 && tails.length > 0) return endings;
    return [...endings, ...doubted(before(), !thin.some((tail) => elementsOf(tail).length === 0))];
  }

  private derived({ call, receiver, name }: MethodCall, frame: Frame): Ending[] | undefined {
    const [first, second] = call.arguments;
    if (dottedName(receiver) === "Array") return first && this.of(first, frame);
    if (name === "concat") return this.concatenated(receiver, call.arguments, frame);
    if (name === "slice")
      return doubted(this.of(receiver, frame), second !== undefined).concat(
        second ? this.beforeLast(receiver, second, frame) : [],
      );
    if (name !== "map" && name !== "flatMap" && name !== "filter") return undefined;
    return this.of(receiver, frame).flatMap((ending) => {
      if (isOpaque(ending.value)) return ending;
      const results = callbackResult(call, frame, [ending.value]);
      if (name === "filter") return truthOfValues(results) === false ? this.lastKept(call, receiver, frame) : ending;
      return doubted(name === "map" ? sure(results) : this.joined(results, () => []), ending.mayBeFollowed);
    });
  }

  private concatenated(head: ts.Expression, tails: readonly ts.Expression[], frame: Frame): Ending[] {
    const last = tails.at(-1);
    return last
      ? this.joined(evaluate(last, frame), () => this.concatenated(head, tails.slice(0, -1), frame))
      : this.of(head, frame);
  }

  /** What `slice(0, -1)` ends with, where the list is written out. */
  private beforeLast(list: ts.Expression, end: ts.Expression, frame: Frame): Ending[] {
    const [index] = scalarsOf(end, frame) ?? [];
    const lists = evaluate(list, frame)
      .map(elementsOf)
      .filter((elements) => elements.every(({ certain }) => certain));
    return typeof index === "number"
      ? sure(lists.flatMap((elements) => elements.slice(0, index).at(-1)?.values ?? []))
      : [];
  }

  private lastKept(filter: ts.CallExpression, list: ts.Expression, frame: Frame): Ending[] {
    return evaluate(list, frame).flatMap((value) => {
      const kept = elementsOf(value).findLast(
        ({ values }) => truthOfValues(callbackResult(filter, frame, values)) !== false,
      );
      return kept ? doubted(sure(kept.values), !kept.certain) : [];
    });
  }
}

/** The variable of the `for…of`, or the parameter of the `forEach`, that `push` stands in and `use` does not. */
function itemAround(push: ts.Node, use: ts.Node): ts.VariableDeclaration | ts.ParameterDeclaration | undefined {
  const loop = loopAround(push);
  if (loop && ts.isForOfStatement(loop) && ts.isVariableDeclarationList(loop.initializer)) {
    return contains(loop, use) ? undefined : loop.initializer.declarations[0];
  }
  const fn = enclosingFunction(push);
  return fn && !contains(fn, use) && callTaking(fn) ? fn.parameters[0] : undefined;
}
