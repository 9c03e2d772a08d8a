/** The annotations that say a block is a call, and what they must say of one that is text. */
import { addItem, replace, replaceString, type Edit } from "../../edits/edit.js";
import { addMember } from "../../edits/typed.js";
import type { Holder } from "../../flow/flow.js";
import type { Reads } from "../../requests/extraction-reads.js";
import { functionsBehind } from "../../requests/extraction-tests.js";
import { Misfit } from "../../requests/extraction.js";
import type { Request } from "../../requests/request.js";
import { ts } from "../../syntax/compiler.js";
import { asMethodCall, descendants, enclosingFunction, isReturnValue, keyOf } from "../../syntax/nodes.js";
import { lookUp } from "../../syntax/scope.js";
import { isChecked, sourceOf } from "../../syntax/source.js";
import { typeAt, type Members, type Type } from "../../syntax/types.js";

const CALL_TYPE = /^(Beta)?ToolUseBlock$/;

/** How a block's text is read so that the data has the type that its input had. */
export interface InputType {
  /** Undefined where it was `any`. */
  cast: string | undefined;
  mayLackText: boolean;
}

export class BlockTypes {
  readonly edits: Edit[] = [];
  misfit: Misfit | undefined;

  /** Without `isWritten` the run only asks whether a format would suit, which does not depend on a cast. */
  constructor(
    private readonly request: Request,
    { blocks }: Reads,
    private readonly isWritten: boolean,
  ) {
    const annotations = new Set([...blocks.holders, ...blocks.carriers].flatMap(annotationsOf));
    for (const annotation of annotations) this.reword(annotation);
    for (const annotation of blocks.holders.flatMap(annotationsOf)) this.check(annotation);
  }

  private reject(at: ts.Node): void {
    this.misfit ??= new Misfit("its code declares a type for the call that does not fit a text block", at);
  }

  private reword(annotation: ts.TypeNode): void {
    for (const literal of descendants(annotation, ts.isStringLiteralLike)) {
      if (literal.text === "tool_use" && !isInUnion(literal)) this.edits.push(replaceString(literal, "text"));
    }
    for (const input of descendants(annotation, ts.isTypeLiteralNode).flatMap((it) => inputOfCallType(it) ?? [])) {
      const separator = /[;,]$/.exec(input.getText())?.[0] ?? "";
      this.edits.push(replace(input, `text: string${separator}`));
    }
    for (const name of descendants(annotation, ts.isIdentifier)) if (CALL_TYPE.test(name.text)) this.rename(name);
  }

  private rename(name: ts.Identifier): void {
    const renamed = name.text.replace("ToolUse", "Text");
    const reference = ts.findAncestor(name, ts.isTypeNode) as ts.TypeNode;
    if (!typeAt(reference).has("external")) return this.reject(name);
    this.edits.push(replace(name, renamed));
    if (ts.isQualifiedName(name.parent)) return;
    const [specifier, taken] = [name.text, renamed].map((it) => lookUp(it, name, "type"));
    if (!specifier || !ts.isImportSpecifier(specifier) || (taken && !ts.isImportSpecifier(taken)))
      return this.reject(name);
    const list = specifier.parent as ts.Node as ts.ArrayLiteralExpression;
    if (!taken) this.edits.push(addItem(list, specifier.getText().replace(name.text, renamed), specifier));
  }

  /** What is not reworded must take a text block as it is. */
  private check(annotation: ts.TypeNode): void {
    const type = typeAt(annotation);
    const isReworded = type.declarations.every(
      (it) => inputOfCallType(it) && it.pos >= annotation.pos && it.end <= annotation.end,
    );
    const isOtherCallType = type.shapes.some(
      (shape) =>
        shape.kind === "external" &&
        shape.name.includes("ToolUse") &&
        !(CALL_TYPE.test(shape.name) && annotation.getText().includes(shape.name)),
    );
    const isHidden = type.has("opaque") && !annotation.getText().includes("tool_use");
    if (isOtherCallType || isHidden || (!isReworded && !takesText(type))) this.reject(annotation);
  }

  inputTypeAt(block: Holder): InputType {
    const plain = { cast: undefined, mayLackText: false };
    if (!isChecked(block.node)) return plain;
    const type = this.typeOf(block);
    const [declaration] = type.declarations;
    const isTyped = sourceOf(block.node).typed;
    if (!declaration) return this.isWritten && isTyped && !type.has("any") ? { ...plain, cast: "unknown" } : plain;
    const [input] = type.member("input").nodes;
    const written = input?.getText();
    const isAtHand = !input || input.getSourceFile() === block.node.getSourceFile() || !hasOwnNames(input);
    const cast = isTyped && written !== "any" ? written : undefined;
    if (!isAtHand) this.reject(input);
    if (inputOfCallType(declaration) && !ts.isTypeAliasDeclaration(declaration.parent)) return { ...plain, cast };
    if (!takesText(type)) this.reject(declaration);
    if (type.lacks("text")) this.edits.push(...addMember(declaration, "text", "string"));
    return { cast, mayLackText: type.lacks("text") || type.member("text").mayBeMissing };
  }

  /** The last annotation on the block's way, else that of the list that it is from. */
  private typeOf(block: Holder): Type {
    let step = block;
    for (; step.from && step.path.length === 0; step = step.from) {
      const [annotation] = annotationsOf(step);
      if (annotation) return typeAt(annotation);
    }
    const { reply } = this.request;
    let list: Holder | undefined = step;
    const listed = (holder: Holder): Holder | undefined =>
      reply.content.holders.find(({ node }) => node === holder.node);
    while (list && !listed(list)) list = list.from;
    return reply.contentTypeAt((list && listed(list)) ?? step).element();
  }
}

function annotationsOf({ node, frame, from }: Holder): ts.TypeNode[] {
  if (ts.isAssertionExpression(node)) return [node.type];
  if (ts.isVariableDeclaration(node) || ts.isParameter(node)) return node.type ? [node.type] : [];
  const search = asMethodCall(node);
  const [callback] = search && /^(find|findLast|filter)$/.test(search.name) ? search.call.arguments : [];
  const predicates = (callback ? functionsBehind(callback, frame) : []).flatMap(
    ({ type }) => (type && ts.isTypePredicateNode(type) && type.type) || [],
  );
  const ownPredicate = ts.isIdentifier(node) && from && ts.isParameter(from.node) ? from.node.parent.type : undefined;
  const returned = from && isReturnValue(from.node) ? enclosingFunction(from.node)?.type : undefined;
  if (ownPredicate && ts.isTypePredicateNode(ownPredicate) && ownPredicate.type) return [ownPredicate.type];
  return [
    ...(search?.call.typeArguments ?? []),
    ...predicates,
    ...(returned && ts.isCallExpression(node) ? [returned] : []),
  ];
}

/** The `input` of a type that is written for the call alone, as `{ type: "tool_use"; input: T }` is. */
function inputOfCallType(type: Members): ts.TypeElement | undefined {
  const isOfCall = (member: ts.TypeElement): boolean =>
    keyOf(member) === "input" || /^type\??: .tool_use.[;,]?$/.test(member.getText());
  const isAlone = ts.isTypeLiteralNode(type) && !isInUnion(type) && type.members.every(isOfCall);
  return isAlone ? type.members.find((member) => keyOf(member) === "input") : undefined;
}

/** Whether the type that has `node` is one of several kinds of block. */
function isInUnion(node: ts.Node): boolean {
  const union = ts.findAncestor(node, ts.isUnionTypeNode);
  return union !== undefined && /["']text["']/.test(union.getText());
}

function takesText(type: Type): boolean {
  const allowsText = (member: ts.TypeElement): boolean => {
    if (keyOf(member) === "type") return /\bstring\b|["']text["']/.test(member.getText());
    return member.questionToken !== undefined || !member.name || keyOf(member) === "text";
  };
  return type.declarations.length === 0 || type.declarations.some(({ members }) => members.every(allowsText));
}

function hasOwnNames(type: ts.TypeNode): boolean {
  return descendants(type, ts.isTypeReferenceNode).some(({ typeName }) => !/^(Record|Array)$/.test(typeName.getText()));
}
