/** The loop in which the author reads a raw stream. */
import { testsAround } from "../../flow/conditions.js";
import type { Holder } from "../../flow/flow.js";
import { ts } from "../../syntax/compiler.js";
import {
  asMethodCall,
  contains,
  descendants,
  enclosingFunction,
  isAssignment,
  isFunction,
  loopAround,
  siblingsOf,
  statementOf,
} from "../../syntax/nodes.js";
import { declarationOf, isNamed, referencesTo } from "../../syntax/scope.js";
import type { Request } from "../request.js";
import { following, handlingOf, type Handling } from "./handling.js";
import { outcomeOf } from "./outcome.js";

export interface EventLoop {
  event: Holder;
  /** The variable that has each event. */
  name: string;
  /** The outermost loop over this one reply. */
  loop: ts.IterationStatement;
  /** The body of the innermost. */
  body: ts.Statement;
  /** The statement that parses each event, where the loop does not hand it out. */
  arrival: ts.Statement | undefined;
  /** A statement with the indentation of the code that sees each event. */
  inside: ts.Node;
  /** The code after the loop may never run. */
  returnsEarly: boolean;
  /** The `try` that would swallow an error at the event as malformed JSON. */
  attempt: ts.Node | undefined;
}

export function eventLoopOf(request: Request): EventLoop | undefined {
  return request.reply.once("event loop", () => {
    const loops = request.reply.eventFlow.holders.flatMap((holder) => loopAt(holder, request) ?? []);
    // What is left in a buffer at the end is often parsed a second time, outside the loop.
    return loops.find(({ event }) => request.levels.some(({ frame }) => frame === event.frame)) ?? loops[0];
  });
}

function loopAt(event: Holder, { levels }: Request): EventLoop | undefined {
  const { node, from } = event;
  const isHandedOut = ts.isVariableDeclaration(node) && ts.isForOfStatement(node.parent.parent);
  if (!ts.isVariableDeclaration(node) || !isNamed(node) || !from) return undefined;
  const parsed = isHandedOut ? undefined : statementOf(from.node);
  const inner = loopAround(parsed ?? node);
  const isOverReply = (it: ts.Node | undefined): boolean =>
    it !== undefined && !levels.some(({ call }) => contains((it as ts.IterationStatement).statement, call));
  if (!inner || !isOverReply(inner) || (parsed && !siblingsOf(parsed))) return undefined;
  let loop = inner;
  for (let outer = loopAround(loop); outer && isOverReply(outer); outer = loopAround(loop)) loop = outer;
  if (ts.isLabeledStatement(loop.parent)) return undefined;

  const body = inner.statement;
  const catches = (it: ts.Node): boolean => ts.isTryStatement(it) && it.catchClause !== undefined;
  return {
    event,
    name: node.name.text,
    loop,
    body,
    arrival: parsed,
    inside: parsed ?? (ts.isBlock(body) ? body.statements[0] : undefined) ?? body,
    returnsEarly: descendants(loop, ts.isReturnStatement, (it) => !isFunction(it)).length > 0,
    attempt: ts.findAncestor(parsed, (it) => (it === loop ? "quit" : catches(it))),
  };
}

const OF_CALL = /tool_?use|input_json|partial_json/i;

/** The author's tests, after the loop, of what it gathers from a call. */
export function streamHandling(request: Request): Handling[] {
  const found = request.streams ? eventLoopOf(request) : undefined;
  if (!found) return [];
  const { loop, event } = found;
  const known = new Map<ts.Node, unknown>();
  for (const declaration of gatheredFromCall(loop)) {
    const start = declaration.initializer ? outcomeOf(declaration.initializer, () => undefined) : { value: undefined };
    for (const use of start && isNamed(declaration) ? referencesTo(declaration) : []) {
      known.set(use, start?.value);
      if (ts.isPropertyAccessExpression(use.parent) && use.parent.name.text === "length") known.set(use.parent, 0);
    }
  }
  const scope = enclosingFunction(loop) ?? loop.getSourceFile();
  const attempt = ts.findAncestor(loop, (it) => (it === scope ? "quit" : ts.isTryStatement(it)));
  const later = [...following(loop), ...(attempt ? following(attempt) : [])].filter(ts.isIfStatement);
  return later.flatMap((statement) => handlingOf(statement, event.frame, known) ?? []);
}

function gatheredFromCall(loop: ts.IterationStatement): ts.VariableDeclaration[] {
  const isOfCall = (write: ts.Node): boolean =>
    OF_CALL.test(write.getText()) ||
    testsAround(write, loop).some(
      ({ test, equals, holds }) => holds && OF_CALL.test((equals ?? test)?.getText() ?? ""),
    );
  const targets = [
    ...descendants(loop, isAssignment)
      .filter(isOfCall)
      .map(({ left }) => left),
    ...descendants(loop, ts.isCallExpression).flatMap((call) => {
      const method = asMethodCall(call);
      return method?.name === "push" && isOfCall(call) ? method.receiver : [];
    }),
  ];
  const declarations = targets.filter(ts.isIdentifier).flatMap((name): ts.Node[] => [declarationOf(name) ?? name]);
  return declarations.filter(ts.isVariableDeclaration).filter((declaration) => !contains(loop, declaration));
}
