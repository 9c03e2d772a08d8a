/** The proof that a reply is read only for the call's input, its presence, the usage and the reason to stop. */
import { evaluate } from "../flow/evaluate.js";
import { follow, methodOfHolder, readsOf, type Flow, type Holder } from "../flow/flow.js";
import { membersOf } from "../flow/objects.js";
import { isIndex } from "../flow/steps/paths.js";
import { stringIn } from "../flow/values.js";
import { ts } from "../syntax/compiler.js";
import {
  accessOn,
  callTaking,
  comparedWith,
  dottedName,
  enclosingFunction,
  isReturnValue,
  keyOf,
  mentionsString,
  operatorOf,
  stringOf,
  wrapped,
} from "../syntax/nodes.js";
import { picksOnlyCalls, isPresenceTest, skipsOtherBlocks } from "./extraction-tests.js";
import { Misfit, type Extraction } from "./extraction.js";
import { asList } from "./replies/channels.js";
import { isLogged } from "./replies/logging.js";
import { picksFrom, type PositionalRead } from "./replies/positional.js";
import type { Request } from "./request.js";

const MESSAGE_KEYS = /^(content|usage|model|id|type|role|error|stop_(reason|details|sequence)|_request_id)$/;
const PROMISE_KEYS = /^(then|catch|finally|withResponse)$/;

export class Reads {
  /** Its holders are single blocks, and its carriers the lists of them. */
  readonly blocks: Flow;
  /** The blocks whose `input` is read, by an access or by a pattern. */
  readonly inputs: Holder[] = [];
  /** Strings that speak of a call, each with what it becomes for a reply that is text. */
  readonly words = new Map<ts.Node, string>();
  /** The reads of a block's name, which are all compared with the tool's. */
  readonly nameReads = new Set<ts.PropertyAccessExpression>();
  readonly picks: PositionalRead[] = [];
  /** The holders whose code changes with the form of the reply. */
  readonly changing: Holder[] = [];
  /** The first use that needs the reply to stay as it is. */
  misfit: Misfit | undefined;

  constructor(
    request: Request,
    private readonly extraction: Extraction,
  ) {
    const { message, contentReads } = request.reply;
    this.blocks = follow(contentReads.map(asList));
    for (const holder of message.holders) this.readMessage(holder);
    for (const holder of reasonsIn(message)) this.readReason(holder);
    for (const holder of this.blocks.carriers.filter(isList)) this.readList(holder);
    for (const holder of this.blocks.holders) this.readBlock(holder);
    for (const flow of [message, this.blocks]) this.checkEnds(flow);
    if (this.inputs.length === 0) this.misfit ??= new Misfit("no code was found that reads the call's input");
  }

  private reject(at: ts.Node, why = "its reply is used for more than the call's input"): void {
    const showsInput = /\.input\b/.test(methodOfHolder(at)?.call.getText() ?? "");
    if (showsInput || !isDiagnostic(at)) this.misfit ??= new Misfit(why, at);
  }

  private reword(holder: Holder, literal: ts.Node, text: string): void {
    this.words.set(literal, text);
    this.changing.push(holder);
  }

  /** The reply must not reach code that cannot be seen. */
  private checkEnds({ holders, carriers, escapes, gaps }: Flow): void {
    const why = "its reply goes on to code that cannot be followed";
    const isShapeTest = ({ node }: Holder): boolean => {
      const call = callTaking(node);
      return call !== undefined && /^(Array\.isArray|Boolean)$/.test(dottedName(call.expression));
    };
    for (const { node } of escapes.filter((it) => !isShapeTest(it))) this.reject(node, why);
    for (const { holder } of gaps) this.reject(holder.node, why);
    const all = [...holders, ...carriers];
    const returning = (holder: Holder | undefined): ts.Node | undefined =>
      holder && isReturnValue(holder.node) ? enclosingFunction(holder.node) : undefined;
    const called = new Set(all.map(({ from }) => returning(from)));
    for (const holder of all) {
      const fn = returning(holder);
      if (fn && !called.has(fn) && !callTaking(fn)) this.reject(holder.node, why);
    }
  }

  private readMessage({ node }: Holder): void {
    for (const read of memberReads(node)) {
      const key = keyOf(read) ?? "";
      if (!MESSAGE_KEYS.test(key) && !PROMISE_KEYS.test(key)) this.reject(read);
    }
  }

  private readReason(holder: Holder): void {
    const { parent } = holder.node;
    const other = comparedWith(holder.node);
    const reason = other && stringIn(evaluate(other, holder.frame));
    if (other && stringOf(other) === "tool_use") return this.reword(holder, other, "end_turn");
    const list = ts.isSwitchStatement(parent) ? parent : callTaking(holder.node);
    const isListed = list !== undefined && ["tool_use", "end_turn"].some((it) => mentionsString(list, it));
    const isLookedUp = ts.isCallExpression(parent) && /\.(has|includes)$/.test(dottedName(parent.expression));
    if (isListed || isLookedUp || reason === "tool_use" || reason === "end_turn")
      this.reject(holder.node, "its code tells a call from an ordinary end of turn");
  }

  private readList(list: Holder): void {
    const { node, frame } = list;
    const picks = picksFrom(list);
    if (picks.length > 0) return picks.forEach((pick) => this.readPick(pick));
    if (ts.isForOfStatement(node.parent)) return this.readEach(list, skipsOtherBlocks(node.parent.statement));
    const method = methodOfHolder(node);
    if (method && /^(find|findLast|some|filter)$/.test(method.name)) {
      const takesFirst = method.name === "find" || method.name === "some";
      if (!picksOnlyCalls(method.call, frame) || (this.extraction.mayCallTwice && !takesFirst)) this.reject(node);
    } else if (method && /^(map|flatMap|forEach)$/.test(method.name)) {
      const { body } = (method.call.arguments[0] ?? {}) as Partial<ts.ArrowFunction>;
      this.readEach(list, method.name === "forEach" && body !== undefined && skipsOtherBlocks(body));
    } else {
      const isCount = (read: ts.Node): boolean =>
        keyOf(read) === "length" && (isFiltered(list) || isPresenceTest(read));
      for (const read of memberReads(node)) if (!isCount(read)) this.reject(read);
    }
  }

  private readEach(list: Holder, skipsOthers: boolean): void {
    if (this.extraction.mayCallTwice) this.reject(list.node, "its code reads several calls");
    else if (!skipsOthers && !isFiltered(list)) this.reject(list.node);
  }

  private readPick(pick: PositionalRead): void {
    const { node, list } = pick;
    const index = ts.isCallExpression(node) ? node.getText().slice(-6) : keyOf(node);
    if (index !== "0" && index !== ".at(0)") return this.reject(node);
    if (isFiltered(list)) return;
    this.picks.push(pick);
    this.changing.push(list);
  }

  private readBlock(holder: Holder): void {
    const { parent } = holder.node;
    if (ts.isBinaryExpression(parent) && operatorOf(parent) === "in") {
      if (stringOf(parent.left) === "input") this.reword(holder, parent.left, "text");
      else if (stringOf(parent.left) !== "type") this.reject(parent);
    }
    for (const read of memberReads(holder.node)) {
      const key = keyOf(read);
      if (key === "type") this.readType(holder, read);
      else if (key === "name") this.readName(holder, read);
      else if (key !== "input") this.misfit ??= new Misfit("its code reads more of a block than its input", read);
      else if (isForUnfinished(read)) this.misfit ??= new Misfit("its code reads the input of a cut-off call", read);
      else {
        this.inputs.push(holder);
        this.changing.push(holder);
      }
    }
  }

  private readType(holder: Holder, read: ts.Node): void {
    const { parent } = read;
    const clauses = ts.isSwitchStatement(parent) ? parent.caseBlock.clauses.filter(ts.isCaseClause) : undefined;
    const others = clauses?.map(({ expression }) => expression) ?? [comparedWith(read)];
    for (const other of others) {
      if (other && stringOf(other) === "tool_use") this.reword(holder, other, "text");
      else this.reject(read, "its code looks for other blocks than the call");
    }
  }

  private readName(holder: Holder, read: ts.Node): void {
    const other = comparedWith(read);
    const names = membersOf([this.extraction.tool], "name");
    const values = other ? evaluate(other, holder.frame) : [];
    const name = stringIn(names);
    const isSame = name === undefined ? values.every(({ node }) => node === names[0]?.node) : stringIn(values) === name;
    if (other && isSame && ts.isPropertyAccessExpression(read)) this.nameReads.add(read);
    else this.misfit ??= new Misfit("its code uses the name of the call", read);
    this.changing.push(holder);
  }
}

/** Where the reason to stop goes, as it is or through `String`. */
function reasonsIn(message: Flow): Holder[] {
  const { holders } = follow(readsOf(message.holders, "stop_reason"));
  const strings = holders.flatMap(({ node, frame }) => {
    const call = callTaking(node);
    return call && dottedName(call.expression) === "String" ? { node: call, frame } : [];
  });
  return [...holders, ...follow(strings).holders];
}

function isList({ path }: Holder): boolean {
  return path.length === 1 && isIndex(path[0]);
}

/** Whether only calls are left in the list. */
function isFiltered({ node, from }: Holder): boolean {
  const isFilter = ts.isCallExpression(node) && keyOf(node.expression) === "filter";
  return isFilter || (from !== undefined && isList(from) && isFiltered(from));
}

/** The accesses and the elements of a pattern that take a member out of the value at `node`. */
function memberReads(node: ts.Node): readonly ts.Node[] {
  if (ts.isObjectBindingPattern(node)) return node.elements;
  const access = wrapped(node) === node ? accessOn(node) : undefined;
  return access ? [access] : [];
}

function isForUnfinished(read: ts.Node): boolean {
  const isBranch = (node: ts.Node): boolean =>
    ts.isIfStatement(node.parent) &&
    node.parent.thenStatement === node &&
    /=== ["'](max_tokens|refusal)/.test(node.parent.expression.getText());
  return ts.findAncestor(read, (node) => (ts.isSourceFile(node) ? "quit" : isBranch(node))) !== undefined;
}

/** It only shows in a log or in the text of an error. */
function isDiagnostic(node: ts.Node): boolean {
  const error = ts.findAncestor(node, (it) => (ts.isStatement(it) ? "quit" : ts.isNewExpression(it)));
  return isLogged(node) || (error !== undefined && error.getText().startsWith("new Error("));
}
