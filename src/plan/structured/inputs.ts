/** `block.input` becomes `JSON.parse(block.text)`. */
import { globalCode, newVariable, stringCode } from "../../edits/code.js";
import {
  append,
  insertBefore,
  prepend,
  replace,
  replaceString,
  splice,
  unitBefore,
  type Edit,
} from "../../edits/edit.js";
import { styleAt } from "../../edits/style.js";
import { follow, type Holder } from "../../flow/flow.js";
import { writeAt, writesTo } from "../../flow/variables.js";
import { remember } from "../../model/remember.js";
import { isPresenceTest } from "../../requests/extraction-tests.js";
import { Misfit } from "../../requests/extraction.js";
import { isAlwaysRun } from "../../syntax/always-run.js";
import { ts } from "../../syntax/compiler.js";
import {
  accessOn,
  callTaking,
  comparedWith,
  stringOf,
  enclosingFunction,
  isEquality,
  operatorOf,
  statementOf,
  unwrap,
  wrapped,
} from "../../syntax/nodes.js";
import { declarationOf } from "../../syntax/scope.js";
import type { BlockTypes, InputType } from "./block-types.js";

/** Gives the code for a block, which may have a new name. */
export type Spell = (block: ts.Expression) => string | undefined;

interface Read {
  access: ts.PropertyAccessExpression;
  block: Holder;
}

export class Inputs {
  readonly edits: Edit[] = [];
  /** The reads that are replaced whole, so that nothing inside them may be edited. */
  readonly replaced: ts.Node[] = [];
  misfit: Misfit | undefined;

  /** `mayLackReply`: the code goes on without a reply, as after a `catch`. */
  constructor(
    blocks: readonly Holder[],
    private readonly types: BlockTypes,
    private readonly spell: Spell,
    private readonly mayLackReply: boolean,
  ) {
    const groups = new Map<unknown, Read[]>();
    for (const block of new Map(blocks.map((it) => [it.node, it])).values()) {
      const access = accessOn(block.node);
      if (ts.isObjectBindingPattern(block.node)) this.inPattern(block.node, block);
      else if (!access || !ts.isPropertyAccessExpression(access) || writeAt(access)) this.reject(block.node);
      else remember(groups, ownerOf(access), () => []).push({ access, block });
    }
    // Each would parse its own copy, and miss what the other changes in it.
    const [, second] = [...groups.values()].flatMap(
      (reads) => reads.find(({ access }) => !isPresenceTest(access)) ?? [],
    );
    if (second) this.reject(second.access);
    for (const reads of groups.values()) this.rewrite(reads.toSorted((a, b) => a.access.pos - b.access.pos));
  }

  /** `reads` are of one block, in order. The text is there whenever the input was. */
  private rewrite(reads: readonly Read[]): void {
    const values = reads.filter(({ access }) => !isPresenceTest(access));
    const tests = reads.filter((read) => !values.includes(read));
    const [only] = values;
    const shared = values.length > 1 ? [values, reads].find(canShare) : [];
    if (!shared) return this.reject((only as Read).access);
    if (only && values.length === 1) this.inPlace(only, tests.length > 0);
    else if (only) this.inVariable(shared, tests.length > 0);
    this.edits.push(...tests.filter((read) => !shared.includes(read)).flatMap(testOfText));
  }

  private reject(at: ts.Node): void {
    this.misfit ??= new Misfit("this read of the call's input has no plain form for text", at);
  }

  /** `const { input } = block` becomes `const input = JSON.parse(block.text)`. */
  private inPattern(pattern: ts.ObjectBindingPattern, block: Holder): void {
    const { parent: declaration, elements } = pattern;
    const [element] = elements;
    const value = ts.isVariableDeclaration(declaration) && !declaration.type ? declaration.initializer : undefined;
    if (!value || !element || element.initializer || elements.length > 1) return this.reject(pattern);
    const { cast, mayLackText } = this.types.inputTypeAt(block);
    const [open, close] = ts.isLeftHandSideExpression(value) ? ["", ""] : ["(", ")"];
    const keepsType = cast !== undefined && (cast !== "unknown" || !isReadUncast(element, block));
    this.edits.push(
      replace(pattern, element.name.getText()),
      prepend(value, `${globalCode("JSON.parse", value)}(${open}`, 4),
      append(value, `${close}.text${fallback(mayLackText, value)})${keepsType ? ` as ${cast}` : ""}`),
    );
  }

  private inPlace({ access, block }: Read, isNarrowed: boolean): void {
    const type = narrowed(this.types.inputTypeAt(block), isNarrowed);
    const isOptional = ts.isOptionalChain(access);
    const { parent } = wrapped(access);
    // The test tells the compiler that the block is there, and `null` is not the `undefined` of a missing reply.
    const narrows = ts.isTypeOfExpression(parent) || isEquality(parent) || ts.isOptionalChain(parent);
    const isMissingSeen = this.mayLackReply && !/^(\?\?|\|\|)$/.test(operatorOf(parent) ?? "");
    if (isOptional && ((narrows && isTested(access)) || (isMissingSeen && !ts.isOptionalChain(parent))))
      return this.reject(access);
    // Without semicolons, a parenthesis at the start of a statement would call the line above.
    const startsStatement = !styleAt(access).semi && statementOf(access)?.getStart() === access.getStart();
    const cast = startsStatement ? undefined : castAt(access, block, type);
    const isOperand = !isWholeValue(access);
    const [open, close] = cast && isOperand ? ["(", ")"] : ["", ""];
    const next = access.parent;
    const continuesChain =
      isOptional && ts.isOptionalChain(next) && "questionDotToken" in next && !next.questionDotToken;
    this.edits.push(
      prepend(access, `${open}${globalCode("JSON.parse", access)}(`, 4),
      replace(
        access.name,
        `text${fallback(isOptional || type.mayLackText, access)})${cast ? ` as ${cast}` : ""}${close}`,
      ),
    );
    if (continuesChain && this.mayLackReply)
      this.edits.push(splice(next, access.end, access.end, ts.isPropertyAccessExpression(next) ? "?" : "?."));
  }

  /** Several reads share one parsed value, so that each sees what the others change. */
  private inVariable(reads: readonly Read[], isNarrowed: boolean): void {
    const { access, block } = reads[0] as Read;
    const accesses = accessesOf(reads);
    const unit = unitBefore(accesses);
    const owner = this.spell(access.expression);
    const isOptional = ts.isOptionalChain(access);
    const isReassigned = writesBehind(access.expression).some(({ end }) => end > unit.pos);
    if (owner === undefined || isReassigned || (isOptional && this.mayLackReply)) return this.reject(access);
    const { cast, mayLackText } = narrowed(this.types.inputTypeAt(block), isNarrowed);
    const isLoose = cast === "unknown" && reads.some((read) => isReadUncast(read.access, read.block));
    const name = newVariable(["input", "output", "parsed"], unit, access);
    const text = `${owner}${access.questionDotToken ? "?." : "."}text${fallback(isOptional || mayLackText, access)}`;
    const declaration = `const ${name} = ${globalCode("JSON.parse", access)}(${text})${cast && !isLoose ? ` as ${cast}` : ""}${styleAt(access).semi}`;
    this.edits.push(...insertBefore(unit, declaration, 1), ...accesses.map((it) => replace(it, name)));
    this.replaced.push(...accesses);
  }
}

function testOfText({ access }: Read): Edit[] {
  const { parent } = wrapped(access);
  const kind = ts.isTypeOfExpression(parent) ? comparedWith(parent) : undefined;
  return [
    replace(access.name, "text"),
    ...(kind && stringOf(kind) === "object" ? [replaceString(kind, "string")] : []),
  ];
}

function accessesOf(reads: readonly Read[]): [ts.Node, ...ts.Node[]] {
  return reads.map(({ access }) => access) as ts.Node[] as [ts.Node, ...ts.Node[]];
}

function canShare(reads: readonly Read[]): boolean {
  const accesses = accessesOf(reads);
  return isAlwaysRun(accesses[0], unitBefore(accesses));
}

/** A test of the input took `null` and `undefined` out of its type, which a test of the text does not. */
function narrowed(type: InputType, isNarrowed: boolean): InputType {
  return isNarrowed && /^unknown$|\b(null|undefined)\b/.test(type.cast ?? "") ? { ...type, cast: undefined } : type;
}

function fallback(mayBeMissing: boolean, at: ts.Node): string {
  return mayBeMissing ? ` ?? ${stringCode("null", at)}` : "";
}

/** Equal for the reads that may be of one block. */
function ownerOf({ expression }: ts.PropertyAccessExpression): unknown {
  const owner = unwrap(expression);
  const declaration = ts.isIdentifier(owner) ? declarationOf(owner) : undefined;
  if (declaration) return declaration;
  return `${owner.getSourceFile().fileName} ${enclosingFunction(owner)?.pos} ${owner.getText().replace(/[?!]/g, "")}`;
}

function writesBehind(block: ts.Expression): ts.Node[] {
  const name = unwrap(block);
  const declaration = ts.isIdentifier(name) ? declarationOf(name) : undefined;
  return declaration ? writesTo(declaration) : [];
}

function isTested(node: ts.Node): boolean {
  const test = ts.findAncestor(node, (it) => (ts.isStatement(it) ? "quit" : isPresenceTest(it)));
  return test !== undefined;
}

function isWholeValue({ parent }: ts.Node): boolean {
  return (
    ts.isVariableDeclaration(parent) ||
    ts.isReturnStatement(parent) ||
    ts.isPropertyAssignment(parent) ||
    ts.isArrowFunction(parent) ||
    ts.isCallExpression(parent) ||
    operatorOf(parent) === "="
  );
}

/** `JSON.parse` gives `any`, so the old type is written where nothing else gives one. */
function castAt(access: ts.Expression, block: Holder, { cast }: InputType): string | undefined {
  const { parent } = access;
  const isDeclared =
    ts.isAssertionExpression(parent) || (ts.isVariableDeclaration(parent) && parent.type !== undefined);
  if (isDeclared || cast !== "unknown") return isDeclared ? undefined : cast;
  const isReturnTyped = ts.isReturnStatement(parent) && enclosingFunction(access)?.type !== undefined;
  const isKept = isWholeValue(access) && !callTaking(access) && !isReturnTyped;
  return isKept && !isReadUncast(access, block) ? cast : undefined;
}

/** Such a read shows that the input is `any` after all, or is narrowed by tests. */
function isReadUncast(input: ts.Node, { frame }: Holder): boolean {
  const { holders } = follow([{ node: input, frame }], { stopsAt: ({ node }) => ts.isAssertionExpression(node) });
  return holders.some(({ node }) => ts.isObjectBindingPattern(node) || (wrapped(node) === node && accessOn(node)));
}
