/** What code does with a message's `content`, and how it reads `text` instead. */
import { stringCode } from "../../edits/code.js";
import { insertBefore, prepend, replace, splice, unitOf, type Edit } from "../../edits/edit.js";
import { anywhereAt } from "../../flow/anywhere.js";
import { ITERATORS } from "../../flow/library.js";
import { testsAround } from "../../flow/conditions.js";
import { evaluate } from "../../flow/evaluate.js";
import { declaredType } from "../../flow/expected.js";
import { follow, followLocally, methodOfHolder } from "../../flow/flow.js";
import { isPortable } from "../../flow/portable.js";
import { writesTo } from "../../flow/variables.js";
import { ts } from "../../syntax/compiler.js";
import {
  accessOn,
  asMethodCall,
  callTaking,
  dottedName,
  isEquality,
  keyOf,
  operatorOf,
  propertyOf,
  unwrap,
} from "../../syntax/nodes.js";
import { declarationOf } from "../../syntax/scope.js";
import { guardCode } from "../frameworks/after-call.js";
import type { ContentRead } from "./replies.js";
import { isLog } from "./uses.js";

const STRING_METHODS = /^(?:trim\w*|split|match\w*|replace\w*|to(?:Lower|Upper)Case|(?:starts|ends)With|substring)$/;
/** A test of the message, written as `it`, that no reply passes. */
const OTHER_ROLE =
  /^(?:it instanceof (?:Human|Tool|System)Message|(?:is(?:Human|Tool|System)Message|(?:Human|Tool|System)Message\.isInstance)\(it\)|it\.(?:_?getType\(\)|type) ===? ["'](?:human|tool|system)["'])$/;
const STRING_OR_ELSE = /^typeofit===?["']string["']\?it:(?:(?:JSON\.stringify|String)\(it\)|["']["'])$/;
const LIST_METHODS = /^(?:map|flatMap|filter|find|findLast|forEach|reduce|some|every)$/;

/** How the code treats the value: as blocks of any kind, as a first block, as a turn to send back, or as text. */
export function useOf(read: ContentRead): "blocks" | "first" | "turn" | "text" {
  const nodes = followLocally([read]).holders.map(({ node }) => node);
  const accesses = nodes.flatMap((node) => accessOn(node) ?? []);
  if (
    accesses.some((it) => LIST_METHODS.test(keyOf(it) ?? "")) ||
    nodes.some(({ parent }) => ts.isForOfStatement(parent))
  )
    return "blocks";
  if (accesses.some((it) => keyOf(it) === "0" && accessOn(it))) return "first";
  return read.hasTools && nodes.some(isSentBack) ? "turn" : "text";
}

function isSentBack({ parent }: ts.Node): boolean {
  const object = parent.parent;
  if (!object || !ts.isObjectLiteralExpression(object) || keyOf(parent) !== "content") return false;
  return propertyOf(object, "tool_calls") !== undefined;
}

/** The tests that are known to be true at `node`. */
function factsAt(node: ts.Node): ts.Expression[] {
  const partsOf = (test: ts.Expression): ts.Expression[] => {
    const plain = unwrap(test);
    return ts.isBinaryExpression(plain) && operatorOf(plain) === "&&"
      ? [plain.left, plain.right].flatMap(partsOf)
      : [plain];
  };
  const tests = testsAround(node).flatMap(({ test, equals, holds }) => (test && holds && !equals ? test : []));
  for (let child = node; ts.isExpression(child); child = child.parent) {
    const { parent } = child;
    if (ts.isBinaryExpression(parent) && operatorOf(parent) === "&&" && parent.right === child) tests.push(parent.left);
  }
  return tests.flatMap(partsOf);
}

/** Whether a thinking block makes no difference: the message is tested to be no reply, or is only compared as JSON. */
export function isUnaffected({ node }: ContentRead): boolean {
  if (!ts.isPropertyAccessExpression(node)) return false;
  const message = unwrap(node.expression);
  const isJson = (it: ts.Node): boolean => ts.isCallExpression(it) && dottedName(it.expression) === "JSON.stringify";
  const comparison = callTaking(node)?.parent;
  const isCompared = comparison && isEquality(comparison) && isJson(comparison.left) && isJson(comparison.right);
  return isCompared || factsAt(node).some((fact) => isOtherRole(fact, message)) || isFoundByOtherRole(message);
}

function isOtherRole(test: ts.Node, message: ts.Node): boolean {
  return OTHER_ROLE.test(test.getText().replace(message.getText(), "it").replaceAll(/\s+/g, " "));
}

/** The message is what a search for another role found, or a constant that is given that. */
function isFoundByOtherRole(message: ts.Expression): boolean {
  const declaration = ts.isIdentifier(message) ? declarationOf(message) : undefined;
  const isConstant = declaration && ts.isVariableDeclaration(declaration) && writesTo(declaration).length === 0;
  const search = asMethodCall(unwrap((isConstant && declaration.initializer) || message));
  const [test] = search?.name === "find" || search?.name === "findLast" ? search.call.arguments : [];
  if (!test || !ts.isArrowFunction(test) || !test.parameters[0]) return false;
  return isOtherRole(test.body, test.parameters[0].name);
}

export function toTextEdits(read: ContentRead): Edit[] | undefined {
  // The user's own turns in a history can hold images, which `text` leaves out.
  const edits = isOfAnyTurn(read) && !isTakenForString(read) ? undefined : textEdits(read.node);
  return edits && [...edits, ...emptyCheck(read)];
}

/** The message is each element of a list in turn, as opposed to the reply or the last one. */
function isOfAnyTurn({ node, isChunk }: ContentRead): boolean {
  const name = ts.isPropertyAccessExpression(node) ? unwrap(node.expression) : undefined;
  const declaration = name && ts.isIdentifier(name) ? declarationOf(name) : node.parent.parent;
  if (isChunk || !declaration) return false;
  if (ts.isParameter(declaration)) return ITERATORS.has(asMethodCall(callTaking(declaration.parent))?.name ?? "");
  return ts.isVariableDeclaration(declaration) && ts.isForOfStatement(declaration.parent.parent);
}

function isTakenForString(read: ContentRead): boolean {
  return followLocally([read]).holders.some(({ node }) => {
    const { parent } = node;
    const isCast = ts.isAsExpression(node) && node.type.kind === ts.SyntaxKind.StringKeyword;
    const isJoined = ts.isTemplateSpan(parent) || /^\+=?$/.test(operatorOf(parent) ?? "");
    const call = callTaking(node);
    const isShown = call !== undefined && (isLog(call) || dottedName(call.expression) === "String");
    return isCast || isJoined || isShown || STRING_METHODS.test(methodOfHolder(node)?.name ?? "");
  });
}

/** Undefined where the object may be one that has no `text`. */
function textEdits(read: ts.Node): Edit[] | undefined {
  if (ts.isBindingElement(read))
    return [read.propertyName ? replace(read.propertyName, "text") : prepend(read, "text: ")];
  if (!ts.isPropertyAccessExpression(read)) return undefined;
  const message = read.expression;
  const isPlain = evaluate(message, anywhereAt(read)).some(({ kind }) => kind === "object");
  const isAssigned =
    ts.isBinaryExpression(read.parent) &&
    read.parent.left === read &&
    read.parent.operatorToken.kind === ts.SyntaxKind.EqualsToken;
  if (isPlain || isAssigned || declaredType(message)?.lacks("text")) return undefined;
  const conversion = conversionOf(read);
  if (conversion) return [replace(conversion, `${message.getText()}${read.questionDotToken ? "?." : "."}text`)];
  return [replace(read.name, "text"), ...withoutCast(read)];
}

/** The code around the read that only makes a string of it, which `text` is already. */
function conversionOf(read: ts.PropertyAccessExpression): ts.Node | undefined {
  const method = methodOfHolder(read);
  if (method?.name === "toString") return method.call;
  const choice = ts.findAncestor(read, (it) => (ts.isExpression(it) ? ts.isConditionalExpression(it) : "quit"));
  const spelled = choice?.getText().replaceAll(read.getText(), "it").replaceAll(/\s/g, "") ?? "";
  return !read.questionDotToken && STRING_OR_ELSE.test(spelled) ? choice : undefined;
}

/** A refusal has no blocks, so a string's method on its `content` threw. Its `text` is empty, and must throw too. */
function emptyCheck(read: ContentRead): Edit[] {
  const { node, isChunk } = read;
  if (isChunk || !ts.isPropertyAccessExpression(node) || !ts.isIdentifier(node.expression) || node.questionDotToken)
    return [];
  const unit = unitOf(node);
  const { holders } = follow([read]);
  const threw = holders.some(
    (it) => STRING_METHODS.test(methodOfHolder(it.node)?.name ?? "") && isUnconditional(it.node),
  );
  if (!threw || !isUnconditional(node) || !isPortable(node.expression, unit) || read.hasTools) return [];
  return insertBefore(
    unit,
    guardCode(`!${node.expression.text}.text`, stringCode("The reply has no text", node), unit),
  );
}

function isUnconditional(node: ts.Node): boolean {
  return testsAround(node).length === 0;
}

function withoutCast(read: ts.PropertyAccessExpression): Edit[] {
  const cast = read.parent;
  const mayBeMissing = read.getText().includes("?.");
  if (!ts.isAsExpression(cast) || cast.type.kind !== ts.SyntaxKind.StringKeyword || mayBeMissing) return [];
  if (/\/[/*]/.test(cast.parent.getText().slice(0, 400)) && ts.isParenthesizedExpression(cast.parent)) return [];
  if (!ts.isParenthesizedExpression(cast.parent)) return [splice(cast, read.end, cast.end, "")];
  const whole = cast.parent;
  return [splice(whole, whole.getStart(), read.getStart(), ""), splice(whole, read.end, whole.end, "")];
}
