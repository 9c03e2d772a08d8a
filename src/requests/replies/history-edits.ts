/** Code that makes the earlier turns of one request differ from those of the last. */
import { valuesIn } from "../../flow/arrays.js";
import { evaluate } from "../../flow/evaluate.js";
import { follow, methodOfHolder, readsOf, type Holder, type Start } from "../../flow/flow.js";
import { mutationsOf } from "../../flow/mutations.js";
import { isOpaque, type Mutation, type Value } from "../../flow/values.js";
import { ts } from "../../syntax/compiler.js";
import {
  accessOn,
  asMethodCall,
  comparedWith,
  contains,
  type FunctionNode,
  enclosingFunction,
  unwrap,
  descendants,
  isIncrement,
  operatorOf,
  isAssignment,
  isFunction,
  keyOf,
  loopAround,
  wrapped,
  type MethodCall,
} from "../../syntax/nodes.js";
import { declarationOf, isNamed, referencesTo } from "../../syntax/scope.js";
import { isCounter } from "./positional.js";
import { isSentBack } from "./sent-back.js";
import { leavesLoop } from "./stray-code.js";
import type { Objection } from "./objection.js";
import type { Trail } from "./trail.js";

/** `sent` are the turns of the request whose thinking the trail follows. */
export function editsToHistory(trail: Trail, sent: readonly Value[]): Objection[] {
  const histories = trail.flow.carriers.filter(({ path }) => path.length === 3 && path[1] === "content");
  const edits = histories.flatMap((holder): Objection | [] => {
    const method = methodOfHolder(holder.node);
    const at =
      method && shiftsTurns(method, holder)
        ? method.call
        : (movedTurns(holder) ?? unkeptTurn(holder, sent) ?? rewrittenTurn(holder));
    return at ? { reason: "history-edited", at, holder, trail } : [];
  });
  const uneven = trail.flow.carriers.flatMap((holder): Objection | [] => {
    const at = unevenPass(holder);
    return at ? { reason: "history-edited", at, holder, trail } : [];
  });
  const [holder] = histories;
  const at = holder && alteredTurn(sent);
  return [...edits, ...uneven, ...(holder && at ? [{ reason: "history-edited" as const, at, holder, trail }] : [])];
}

/** A loop or callback that sends turns on, and keeps a count or stops early, so that a turn's fate depends on later ones. */
function unevenPass(turn: Holder): ts.Node | undefined {
  const { node, path, from } = turn;
  if (path.length !== 2 || path[0] !== "content" || from?.path.length !== 3) return undefined;
  const pass = ts.isParameter(node)
    ? node.parent
    : ts.findAncestor(node, (it) => (isFunction(it) ? "quit" : isPassOver(it, from)));
  if (!pass || pass.getText().includes("cache")) return undefined;
  const isCounted = (write: ts.Node): boolean => {
    const [name] = descendants(write, ts.isIdentifier);
    const declaration = name && declarationOf(name);
    const isCount = isIncrement(write) || /^[+-]=$/.test(operatorOf(write) ?? "");
    return isCount && declaration !== undefined && !contains(pass, declaration);
  };
  const stops = (it: ts.Node): boolean => ts.isBreakStatement(it) && leavesLoop(it) && loopAround(it) === pass;
  const isUneven = (it: ts.Node): it is ts.Node => isCounted(it) || stops(it);
  const isPartial = ts.isForStatement(pass) && !/^for \(\w+ \w+ = 0; \w+ < [\w.]+;/.test(pass.getText());
  return (isPartial || descendants(pass, isUneven).length > 0) && isSentBack(follow([turn])) ? pass : undefined;
}

/** The loop hands out the history's turns, or counts through them. */
function isPassOver(loop: ts.Node, history: Holder): boolean {
  if (ts.isForOfStatement(loop)) return contains(loop.expression, history.node);
  const access = accessOn(history.node);
  return (
    ts.isForStatement(loop) &&
    access !== undefined &&
    ts.isElementAccessExpression(access) &&
    isCounter(access.argumentExpression)
  );
}

/** What treats each turn the same on every request, or cuts only at the end, leaves the earlier turns as they were. */
function shiftsTurns({ name, call }: MethodCall, { path, frame }: Holder): boolean {
  const [first, second] = call.arguments;
  if (name === "shift") return true;
  if (name === "unshift") return loopAround(call) !== undefined;
  if (name === "splice") return second !== undefined && !/^-1$|\.length - 1$/.test(first?.getText() ?? "");
  const isSent = (): boolean => isSentBack(follow([{ node: call, frame, path }]));
  if (name === "slice") {
    const isFixed = !first || (ts.isNumericLiteral(first) && (first.text === "0" || !isAssignment(call.parent)));
    return !isFixed && isSent();
  }
  const goesByPlace = first !== undefined && isFunction(first) && (first.parameters.length > 1 || singlesOut(first));
  return /^(filter|map)$/.test(name) && goesByPlace && !call.getText().includes("cache") && isSent();
}

/** The callback asks whether its turn is a certain one, such as the last. */
function singlesOut(callback: FunctionNode): boolean {
  const [turn] = callback.parameters;
  const isObject = (it: ts.Node | undefined): boolean => it !== undefined && !/^(null|undefined)$/.test(it.getText());
  return turn !== undefined && isNamed(turn) && referencesTo(turn).some((use) => isObject(comparedWith(use)));
}

/** A turn that is changed under a name of its own, in a loop that it was written before. */
function alteredTurn(sent: readonly Value[]): ts.Node | undefined {
  const isLate = (turn: Value, { kind, node, path }: Mutation): boolean => {
    const loop = kind === "set" && path.join() === "content" ? loopAround(node) : undefined;
    return (
      loop !== undefined && !contains(loop, turn.node) && !node.getText().includes("cache") && isOwnName(turn, node)
    );
  };
  return sent.flatMap((turn) => mutationsOf(turn).filter((it) => isLate(turn, it)))[0]?.node;
}

function isOwnName({ node: turn }: Value, write: ts.Node): boolean {
  const [name] = descendants(write, ts.isIdentifier);
  return name !== undefined && declarationOf(name) === wrapped(turn).parent;
}

/** A pattern that sends on only the rest, or an assignment to an earlier turn. */
function movedTurns({ node, frame, path }: Holder): ts.Node | undefined {
  if (ts.isBindingElement(node) && node.dotDotDotToken && node.parent.elements.length > 1)
    return isSentBack(follow([{ node, frame, path }])) ? node.parent : undefined;
  const access = accessOn(node);
  const write = access && ts.isElementAccessExpression(access) ? access.parent : undefined;
  const isReplaced = write && isAssignment(write) && write.left === access && !/\.length|cache/.test(write.getText());
  return isReplaced && /^\d+$/.test(keyOf(access) ?? "") ? write : undefined;
}

/** In `[...history, turn]`, a turn that is sent ahead of the reply, while the history gets another or none. */
function unkeptTurn({ node, frame }: Holder, sent: readonly Value[]): ts.Node | undefined {
  const { parent } = node;
  const list = ts.isSpreadElement(parent) && ts.isArrayLiteralExpression(parent.parent) ? parent.parent : undefined;
  const last = list?.elements.at(-1);
  if (!list || !last || !ts.isObjectLiteralExpression(last) || !ts.isExpression(node)) return undefined;
  if (isMarkedCopy(last, node)) return undefined;
  const kept = evaluate(node, frame).flatMap(valuesIn);
  const spell = (turn: ts.Node): string => turn.getText().replaceAll(/[\s,]/g, "");
  const isKept = kept.some((turn) => isOpaque(turn) || spell(turn.node) === spell(last));
  const { carriers } = follow([{ node: last, frame }]);
  const comesRound = carriers.some((it) => it.node === node);
  const isSent = sent.some((turn) => turn.node === last);
  return isSent && !isKept && !comesRound ? last : undefined;
}

/** In `[...history.slice(0, -1), turn]`, the last turn again with a cache breakpoint, which is no part of the prompt. */
function isMarkedCopy(turn: ts.Node, earlier: ts.Expression): boolean {
  const cut = asMethodCall(unwrap(earlier));
  const dropsLast = cut?.name === "slice" && /(^|\.length )- ?1$/.test(cut.call.arguments[1]?.getText() ?? "");
  return dropsLast && (enclosingFunction(turn) ?? turn).getText().includes("cache_control");
}

/** An assignment to the content of a turn, or of one of its blocks, other than the last turn. */
function rewrittenTurn({ node, frame, path }: Holder): ts.Node | undefined {
  if (!ts.isExpression(node) || /\.length - 1\]|\.at\(-1\)/.test(node.parent.parent.getText().slice(0, 200)))
    return undefined;
  if (!ts.isForOfStatement(node.parent) && !accessOn(node)) return undefined;
  const inside = (depth: number): Holder[] =>
    follow([{ node, frame, path: path.slice(0, depth) }], { local: true, maxPath: 3 }).holders;
  const writes: Start[] = [
    ...readsOf(inside(1), "content"),
    ...readsOf(inside(3), "content"),
    ...readsOf(inside(3), "text"),
  ];
  const isWritten = (read: ts.Node): boolean => {
    const { parent } = wrapped(read);
    return isAssignment(parent) && parent.left === read && !parent.right.getText().includes("cache");
  };
  return writes.find((read) => isWritten(read.node))?.node;
}
