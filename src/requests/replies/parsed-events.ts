/** Finds the events in a stream that the author decodes by hand. */
import { parametersOf } from "../../flow/bindings.js";
import { functionsCalledBy } from "../../flow/calls.js";
import { evaluate } from "../../flow/evaluate.js";
import { follow, type Holder, type Start } from "../../flow/flow.js";
import type { Frame } from "../../flow/frames.js";
import { ts } from "../../syntax/compiler.js";
import {
  accessOn,
  asMethodCall,
  callOf,
  callTaking,
  descendants,
  dottedName,
  enclosingFunction,
  isFunction,
  keyOf,
  operatorOf,
  wrapped,
} from "../../syntax/nodes.js";
import { declarationOf } from "../../syntax/scope.js";

/** From a response to an event: body, reader, chunk, text, buffer, lines, line, payload, and some to spare. */
const MAX_STEPS = 24;
const NOT_THE_BODY = /^(ok|status|statusText|headers|length|done|json|\$metadata)$/;

/** The calls of `JSON.parse` that are given any piece of the response's body. */
export function parsedFrom(responses: readonly Start[]): Start[] {
  const seen = new Set<ts.Node>();
  const events: Start[] = [];
  let pieces = responses;
  for (let step = 0; step < MAX_STEPS && pieces.length > 0; step++) {
    const flow = follow(pieces, { maxPath: 2 });
    // A package is often given the body among its options, as `readline` is.
    const options = flow.escapes.filter(({ node, path }) => path.length === 1 && isOptionOfReader(node, path));
    const holders = [...flow.holders, ...options].filter(({ node }) => !seen.has(node));
    for (const { node } of holders) seen.add(node);
    const made = holders.flatMap((holder) => madeFrom(holder).map((node) => ({ node, frame: holder.frame })));
    events.push(...made.filter(({ node }) => isParse(node)));
    pieces = made.filter(({ node }) => !isParse(node));
  }
  return events;
}

function isOptionOfReader(node: ts.Node, [key = ""]: readonly string[]): boolean {
  return ts.isObjectLiteralExpression(node) && /^(input|stream|source|body)$/.test(key);
}

function isParse(node: ts.Node): boolean {
  return ts.isCallExpression(node) && dottedName(node.expression) === "JSON.parse";
}

/** Whatever is read from, computed from, or handed out by a piece of the body is a piece of it too. */
function madeFrom({ node, frame }: Holder): ts.Node[] {
  if (ts.isObjectBindingPattern(node) || ts.isArrayBindingPattern(node))
    return [...node.elements].filter((element) => !NOT_THE_BODY.test(keyOf(element) ?? ""));
  if (!ts.isExpression(node) || wrapped(node) !== node) return [];
  const { parent } = node;
  const access = accessOn(node);
  if (access) {
    const call = callOf(access);
    if (NOT_THE_BODY.test(keyOf(access) ?? "")) return [];
    return call ? [call, ...[...(call.arguments ?? [])].flatMap((it) => piecesGivenTo(it, frame))] : [access];
  }
  if (ts.isForOfStatement(parent) && ts.isVariableDeclarationList(parent.initializer))
    return [...parent.initializer.declarations];
  if (ts.isTemplateSpan(parent)) return [parent.parent];
  if (operatorOf(parent) === "+") return [parent];
  if (operatorOf(parent) === "+=") return declared((parent as ts.BinaryExpression).left);
  const taker = callTaking(node);
  if (!taker || functionsCalledBy(taker, frame).length > 0) return [];
  return [taker, ...fedParser(taker)];
}

function declared(name: ts.Node): ts.Node[] {
  const declaration = ts.isIdentifier(name) ? declarationOf(name) : undefined;
  return declaration ? [declaration] : [];
}

/** A callback gets the pieces, and so does the method of a stream that they are piped into. */
function piecesGivenTo(argument: ts.Expression, frame: Frame): ts.Node[] {
  if (!/^pipe(Through|To)?$/.test(asMethodCall(argument.parent)?.name ?? "")) return firstParameter(argument);
  return evaluate(argument, frame)
    .flatMap(({ node }) => descendants(node, isFunction))
    .filter((fn) => /^(transform|write)$/.test(keyOf(ts.isMethodDeclaration(fn) ? fn : fn.parent) ?? ""))
    .flatMap(firstParameter);
}

function firstParameter(callback: ts.Node): ts.Node[] {
  return isFunction(callback) ? parametersOf(callback).slice(0, 1) : [];
}

/** `parser.feed(chunk)` hands the text to the callbacks that the parser was made with. */
function fedParser(call: ts.Node): ts.Node[] {
  const method = asMethodCall(call);
  const [parser] = method?.name === "feed" ? declared(method.receiver) : [];
  const scope = parser && enclosingFunction(parser);
  const made = scope && (parser as ts.VariableDeclaration).initializer;
  const [given] = made && ts.isCallExpression(made) ? made.arguments : [];
  if (!given) return [];
  const callbacks = ts.isObjectLiteralExpression(given)
    ? given.properties.map((it) => (ts.isPropertyAssignment(it) ? it.initializer : it))
    : [given, ...declared(given)];
  return callbacks.flatMap(firstParameter);
}
