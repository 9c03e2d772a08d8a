/** Follows a chat model forwards: to what it is bound to and piped into, and to the calls that run it. */
import { anywhereAt } from "../../flow/anywhere.js";
import { evaluate } from "../../flow/evaluate.js";
import { lossIn, missedBy } from "../../flow/far.js";
import { ANY_KEY, follow, methodOfHolder, type Flow, type Holder, type Start } from "../../flow/flow.js";
import { enter, type Frame } from "../../flow/frames.js";
import type { Value } from "../../flow/values.js";
import { ts } from "../../syntax/compiler.js";
import {
  asMethodCall,
  callTaking,
  dottedName,
  isFunction,
  unwrap,
  type CallNode,
  type MethodCall,
} from "../../syntax/nodes.js";
import type { Place } from "../../syntax/place.js";
import { argumentValues } from "../sink.js";
import { exportCalledBy } from "./find.js";
import { isOtherModel } from "./other-model.js";
import { isWritten, present, type Maker } from "./maker.js";

/** A method call on the model that says how it is to answer. */
export interface Binding extends MethodCall {
  frame: Frame;
  options: Value[];
}

/** A runnable that has the model inside. */
export interface Stage {
  /** What a run gives: the reply, an agent's state with the replies in `messages`, or something made from the reply. */
  output: "message" | "state" | "other";
  hasTools: boolean;
  /** The list that `bindTools` was given. */
  tools?: ts.Node;
  /** The last call that set `tool_choice`, or `withStructuredOutput`. */
  binding?: Binding;
  /** The step that makes the model's input, and the model as the next step. Without it the input is the run's own. */
  feed?: { from: ts.Expression; to: ts.Expression; frame: Frame };
}

/** A call of `invoke`, `batch`, `stream` or their like. */
export interface Run extends MethodCall {
  frame: Frame;
  stage: Stage;
}

/** The step that is given the reply: a parser, a function or another runnable. */
export interface Successor {
  step: ts.Expression;
  frame: Frame;
  stage: Stage;
}

export interface Agent {
  call: CallNode;
  name: string;
  frame: Frame;
  stage: Stage;
}

export interface Loss {
  at: Place;
  /** What takes the value, in words. */
  taker: string;
  stage: Stage;
  /** For one of LangChain's own functions: whether it may force a tool. Undefined for other code. */
  mayForce?: boolean;
}

const RUNS = /^(?:invoke|batch|stream|streamEvents|streamLog|call|predictMessages)$/;
const BINDS = /^(?:bindTools|bind|withConfig)$/;
const WRAPS = /^(?:withRetry|withFallbacks|withListeners|compile)$/;
const ONLY_LOOKS = /^(?:get|_|toJSON|toString|then|catch|finally|hasOwnProperty|updateState|predict$|invocationParams)/;
const AGENTS = /^create(?:React|Deep|)Agent$|^createSupervisor$/;
/** Chains that force no tool, and read the reply through a text parser. */
const TEXT_CHAINS =
  /^(?:create(?:StuffDocumentsChain|HistoryAwareRetriever|SqlQueryChain)|LLMChain|ConversationChain|load(?:QA\w*|Summarization)Chain|\w+(?:QAChain|Retriever)\.fromLLM|ConversationSummary\w*Memory|summarizationMiddleware|trimMessages)$/;
/** These force no tool, but give out the reply's `content` as it is. */
const UNFORCED_AGENTS = /^create(?:ToolCalling|OpenAITools|StructuredChat|Xml)Agent$/;
const LOGS = /^console\.|^(?:this\.)?log(?:ger)?\.|^expect$|^Boolean$/;

export class Uses {
  readonly bindings: Binding[] = [];
  readonly runs: Run[] = [];
  readonly successors: Successor[] = [];
  readonly agents: Agent[] = [];
  /** Calls of LangChain's ready-made chains. */
  readonly textChains: CallNode[] = [];
  /** Where an agent becomes a node of a graph. */
  readonly graphNodes: { added: MethodCall; frame: Frame }[] = [];
  readonly losses: Loss[] = [];
  private readonly seen = new Map<ts.Node, Set<ts.Node | undefined>>();

  constructor(
    private readonly maker: Maker,
    frame: Frame,
  ) {
    const start = { node: maker.call, frame: unbounded(frame, maker.call) };
    const stage: Stage = { output: "message", hasTools: false };
    if (maker.form === "agent") this.intoAgent(maker.call, "createAgent", start.frame, stage);
    else this.trace(start, stage);
  }

  private trace(start: Start, stage: Stage): void {
    const bindings = this.seen.get(start.node) ?? new Set();
    if (bindings.has(stage.binding?.call)) return;
    this.seen.set(start.node, bindings.add(stage.binding?.call));
    const flow = follow([start]);
    const { holders, escapes } = flow;
    for (const holder of holders.filter(isUnbound)) {
      const method = methodOfHolder(holder.node);
      if (method && !isOtherModel(holder, this.maker)) this.called(method, holder.frame, stage);
    }
    for (const escape of escapes.filter(isUnbound)) this.passed(escape, stage);
    const isUsed = ({ node }: Holder): boolean => !ONLY_LOOKS.test(methodOfHolder(node)?.name ?? "get");
    this.losses.push(...lossesIn(flow, stage, isUsed));
  }

  private called(method: MethodCall, frame: Frame, stage: Stage): void {
    const { call, name } = method;
    const result = { node: call, frame };
    if (RUNS.test(name)) {
      const binding = this.bindingAt(method, 1, frame);
      this.runs.push({ ...method, frame, stage: { ...stage, binding: binding ?? stage.binding } });
    } else if (name === "withStructuredOutput") {
      const binding = { ...method, frame, options: argumentValues(call, 1, frame) };
      this.bindings.push(binding);
      this.trace(result, { ...stage, output: "other", binding });
    } else if (BINDS.test(name)) {
      const binding = this.bindingAt(method, name === "bindTools" ? 1 : 0, frame) ?? stage.binding;
      const hasTools = stage.hasTools || name === "bindTools" || isWritten(argumentValues(call, 0, frame), "tools");
      const tools = name === "bindTools" ? call.arguments[0] : stage.tools;
      this.trace(result, { ...stage, binding, hasTools, tools });
    } else if (WRAPS.test(name)) {
      this.trace(result, stage);
    } else if (name === "pipe" && call.arguments[0]) {
      this.trace(result, this.after(call.arguments[0], frame, stage));
    } else if (!ONLY_LOOKS.test(name) && stage.output !== "other") {
      this.losses.push({ at: call, taker: `\`${name}\``, stage });
    }
  }

  /** The options of a run mostly come from LangGraph, so only a choice that is written there counts. */
  private bindingAt(method: MethodCall, position: number, frame: Frame): Binding | undefined {
    const options = argumentValues(method.call, position, frame);
    const isChosen =
      method.name === "bindTools" ? present(options, "tool_choice").length > 0 : isWritten(options, "tool_choice");
    if (!isChosen) return undefined;
    const binding = { ...method, frame, options };
    this.bindings.push(binding);
    return binding;
  }

  private after(step: ts.Expression, frame: Frame, stage: Stage): Stage {
    if (stage.output !== "other") this.successors.push({ step, frame, stage });
    return { ...stage, output: "other" };
  }

  private passed({ node, frame, path }: Holder, stage: Stage): void {
    const call = callTaking(node);
    const method = asMethodCall(call);
    const name = call && exportCalledBy(call, frame);
    if (!call) return void this.losses.push({ at: node, taker: "too many callers", stage });
    if (method?.name === "pipe") return this.intoPipe(method, frame, path, stage);
    if (name?.endsWith("RunnableSequence.from")) return this.intoSequence(call, frame, path, stage);
    if (name && AGENTS.test(name)) return this.intoAgent(call, name, frame, stage);
    if (name && TEXT_CHAINS.test(name)) return void this.textChains.push(call);
    if (method?.name === "withFallbacks" || name === "RunnableWithMessageHistory")
      return this.trace({ node: call, frame }, stage);
    if (method?.name === "addNode" && stage.output === "state")
      return void this.graphNodes.push({ added: method, frame });
    // What has only the model's parsed result, or the model deep inside it, cannot change how it is called.
    if (isLog(call) || (stage.output === "other" && !stage.binding) || (path.length > 2 && !name)) return;
    this.losses.push({
      at: node,
      taker: takerName(call),
      stage,
      mayForce: name === undefined ? undefined : !UNFORCED_AGENTS.test(name),
    });
  }

  private intoPipe({ call, receiver }: MethodCall, frame: Frame, path: readonly string[], stage: Stage): void {
    const feed = stage.feed ?? { from: receiver, to: call.arguments[0] as ts.Expression, frame };
    // A model inside an object is one branch of a map, whose reply arrives under that key.
    if (path.length > 0 && stage.output !== "other") this.losses.push({ at: call, taker: "a parallel step", stage });
    this.trace({ node: call, frame }, { ...stage, feed });
  }

  private intoSequence(call: CallNode, frame: Frame, path: readonly string[], stage: Stage): void {
    const list = call.arguments?.[0] && unwrap(call.arguments[0]);
    const index = Number(path[0]);
    const steps = list && ts.isArrayLiteralExpression(list) && path[0] !== ANY_KEY ? list.elements : undefined;
    if (!steps || path.length > 1) {
      if (stage.output !== "other") this.losses.push({ at: call, taker: "a sequence", stage });
      return this.trace({ node: call, frame }, { ...stage, output: "other" });
    }
    const [from, to, next] = [steps[index - 1], steps[index] as ts.Expression, steps[index + 1]];
    const fed = { ...stage, feed: stage.feed ?? (from && { from, to, frame }) };
    this.trace({ node: call, frame }, next ? this.after(next, frame, fed) : fed);
  }

  private intoAgent(call: CallNode, name: string, frame: Frame, stage: Stage): void {
    this.agents.push({ call, name, frame, stage });
    this.trace({ node: call, frame }, { output: "state", hasTools: true });
  }
}

/** Where the search lost the value, and the uses behind its limits that `matter`. */
export function lossesIn(flow: Flow, stage: Stage, matters: (holder: Holder) => boolean): Loss[] {
  const own = flow.gaps.find(({ holder }) => holder.path.length === 0);
  const at = own?.at ?? lossIn(flow) ?? missedBy(flow).holders.find(matters)?.node;
  return at ? [{ at, taker: "code that cannot be read", stage }] : [];
}

/** `follow` takes `.bind()` for that of a function. LangChain's gives another runnable, which is traced by itself. */
function isUnbound(holder: Holder): boolean {
  return !holder.from || (asMethodCall(holder.node)?.name !== "bind" && isUnbound(holder.from));
}

/** The same chain of calls, from which a returned value is followed out to every caller. */
function unbounded(frame: Frame, at: ts.Node): Frame {
  const { entry } = frame;
  if (entry) return enter(entry.fn, entry.call, unbounded(entry.caller, entry.call), entry.closure);
  return anywhereAt(at);
}

/** The functions that a step of a chain stands for, bare or in a `RunnableLambda`. */
export function functionsOf(step: ts.Node, frame: Frame): ts.FunctionLikeDeclaration[] {
  return evaluate(step, frame).flatMap((value) => {
    if (isFunction(value.node)) return [value.node];
    const isLambda = value.kind === "external" && value.path[0] === "RunnableLambda";
    const given = isLambda ? argumentValues(value.node as CallNode, 0, value.frame) : [];
    return [...given, ...present(given, "func")].map(({ node }) => node).filter(isFunction);
  });
}

export function isLog(call: CallNode): boolean {
  return LOGS.test(dottedName(call.expression));
}

export function takerName(call: CallNode): string {
  return `\`${dottedName(call.expression).replace("?.", "")}\``;
}
