/** Reads of a reply's blocks by position, and the type of block that each one is after. */
import type { BlockType } from "../../dialects/blocks.js";
import { settle, testsAround } from "../../flow/conditions.js";
import { evaluate } from "../../flow/evaluate.js";
import { follow, methodOfHolder, readsOf, type Holder } from "../../flow/flow.js";
import type { Frame } from "../../flow/frames.js";
import { scalarOf } from "../../flow/values.js";
import { ts } from "../../syntax/compiler.js";
import { accessOn, asMethodCall, comparedWith, stringOf, unwrap, wrapped } from "../../syntax/nodes.js";
import { declarationOf } from "../../syntax/scope.js";
import type { Request } from "../request.js";

export interface PositionalRead {
  /** `list[0]`, `list.at(0)`, or the element of `[first] = list`. */
  node: ts.ElementAccessExpression | ts.CallExpression | ts.BindingElement;
  frame: Frame;
  list: Holder;
  /** It counts from the end, where nothing is added. */
  fromEnd: boolean;
}

export function positionalReads({ reply }: Request): PositionalRead[] {
  return positionalReadsOn(reply.content.holders);
}

export function positionalReadsOn(lists: readonly Holder[]): PositionalRead[] {
  const reads = lists.flatMap(picksFrom).filter(({ node }) => !isFallback(node));
  const reached = reads.filter(({ node, frame }) => settle(testsAround(node), frame));
  return [...new Map(reached.map((read) => [read.node, read])).values()];
}

/** What is taken from the list, at this one place, by its position. */
export function picksFrom(list: Holder): PositionalRead[] {
  const { node: holder, frame } = list;
  if (ts.isArrayBindingPattern(holder)) {
    const elements = [...holder.elements].filter(ts.isBindingElement).filter((element) => !element.dotDotDotToken);
    return elements.map((node) => ({ node, frame, list, fromEnd: false }));
  }
  const access = wrapped(holder) === holder ? accessOn(holder) : undefined;
  if (access && ts.isElementAccessExpression(access)) {
    const fromEnd = /\.length - \d+$/.test(access.argumentExpression.getText());
    return fromEnd || isFixed(access.argumentExpression, frame) ? [{ node: access, frame, list, fromEnd }] : [];
  }
  const method = methodOfHolder(holder);
  if (!method || !/^(at|shift|pop|slice)$/.test(method.name)) return [];
  const { call, name } = method;
  const index = call.arguments[0]?.getText() ?? "";
  const fromEnd = name === "pop" || /^-\d+$|\.length - \d+$/.test(index);
  const isCopy = name === "slice" && call.arguments.length < 2 && index !== "1";
  return !isCopy && (fromEnd || name === "shift" || /^\d+$/.test(index)) ? [{ node: call, frame, list, fromEnd }] : [];
}

/** A constant, or a choice between two, as in `thinks ? 1 : 0`. */
function isFixed(index: ts.Expression, frame: Frame): boolean {
  const choice = indexSearch(index);
  if (choice && ts.isConditionalExpression(choice))
    return [choice.whenTrue, choice.whenFalse].every(ts.isNumericLiteral);
  return !isCounter(index) && typeof scalarOf(evaluate(index, frame)) === "number";
}

/** A block is taken at an index that is no constant, no loop's counter and no search's result. */
export function isPickedBlindly(list: Holder): boolean {
  const access = wrapped(list.node) === list.node ? accessOn(list.node) : undefined;
  const method = methodOfHolder(list.node);
  const isCut = method?.name === "at" || method?.name === "slice";
  const indexes = access && ts.isElementAccessExpression(access) ? [access.argumentExpression] : [];
  const isBlind = (index: ts.Expression): boolean =>
    index.getText() !== "0" && !isCounter(index) && !asMethodCall(indexSearch(index))?.name.endsWith("Index");
  return (isCut ? method.call.arguments : indexes).some(isBlind) && picksFrom(list).length === 0;
}

/** The code that works out an index. */
export function indexSearch(index: ts.Expression): ts.Node | undefined {
  const given = ts.isIdentifier(index)
    ? (declarationOf(index) as ts.VariableDeclaration | undefined)?.initializer
    : index;
  return given && unwrap(given);
}

export function isCounter(index: ts.Expression): boolean {
  const declaration = ts.isIdentifier(index) ? declarationOf(index) : undefined;
  return declaration !== undefined && ts.isForStatement(declaration.parent.parent);
}

/** The `content[0]` in `content.find(…) ?? content[0]`. */
function isFallback(node: ts.Node): boolean {
  const { parent } = node;
  return (
    ts.isBinaryExpression(parent) &&
    parent.right === node &&
    /\.find\(/.test(parent.left.getText()) &&
    /^(\?\?|\|\|)$/.test(parent.operatorToken.getText())
  );
}

export interface BlockUses {
  /** The kinds of block that the code expects; others than text and a call count as `other`. */
  wanted: Set<BlockType | "other">;
  /** It reads `type` with no `?.`, so it relies on getting some block to turn down. */
  testsType: boolean;
  /** It does more with `type` than compare it with one kind. */
  showsType: boolean;
}

const KEYS: Record<string, BlockType | "other"> = {
  text: "text",
  citations: "text",
  input: "tool_use",
  name: "tool_use",
  toolUse: "tool_use",
  thinking: "other",
};

export function usesOfBlock(reads: readonly PositionalRead[]): BlockUses {
  const { holders } = follow(reads.map(({ node, frame }) => ({ node, frame })));
  const types = readsOf(holders, "type").map(({ node }) => node);
  const compared = types.flatMap((node) => stringOf(comparedWith(node)) ?? []);
  const casts = holders.flatMap(({ node }) => (ts.isAssertionExpression(node) ? node.type.getText() : []));
  const tested = holders.flatMap(({ node: { parent } }) =>
    ts.isBinaryExpression(parent) && parent.operatorToken.kind === ts.SyntaxKind.InKeyword
      ? (stringOf(parent.left) ?? [])
      : [],
  );
  const wanted = new Set([
    ...Object.entries(KEYS).flatMap(([key, type]) =>
      readsOf(holders, key).length > 0 || tested.includes(key) ? type : [],
    ),
    ...compared.map((type) => (type === "text" || type === "tool_use" ? type : "other")),
    ...casts.flatMap((cast): BlockType[] =>
      /ToolUseBlock/.test(cast) ? ["tool_use"] : /TextBlock/.test(cast) ? ["text"] : [],
    ),
  ]);
  return {
    wanted,
    testsType: types.some((node) => !ts.isOptionalChain(node)),
    showsType: compared.length < types.length,
  };
}
