/** Follows a model's replies to the code that reads them: through runs, pipes, agents and graphs. */
import { evaluate } from "../../flow/evaluate.js";
import { ANY_KEY, follow, methodOfHolder, readsOf, type Holder, type Start } from "../../flow/flow.js";
import type { Frame } from "../../flow/frames.js";
import { asMethodCall, callTaking, type MethodCall } from "../../syntax/nodes.js";
import { exportCalledBy } from "./find.js";
import { graphOf, nodesReturning } from "./graph.js";
import { functionsOf, isLog, lossesIn, takerName, type Loss, type Stage, type Successor, type Uses } from "./uses.js";

const MESSAGES = ["messages", ANY_KEY];
const TAKES_MESSAGES =
  /^(?:invoke|stream|streamEvents|batch|concat|add\w*Messages?|formatMessages|updateState|isInstance|isArray)$/;

export interface ContentRead extends Start {
  hasTools: boolean;
  /** It is of a piece of a stream. */
  isChunk: boolean;
}

export class Replies {
  readonly reads: ContentRead[] = [];
  /** The steps that are one of LangChain's parsers of text. */
  readonly textParsers: Successor[] = [];
  readonly losses: Loss[] = [];
  private readonly entered = new Set<string>();

  constructor(uses: Uses) {
    for (const run of uses.runs) {
      const { stage } = run;
      if (stage.output === "message") this.fromRun(run, [], stage);
      if (stage.output === "state") this.fromGraphRun(run, MESSAGES, stage);
    }
    for (const successor of uses.successors) this.intoStep(successor);
    for (const { added } of uses.graphNodes) this.intoGraph(added, MESSAGES, { output: "state", hasTools: true });
  }

  private fromRun({ call, name, frame }: MethodCall & { frame: Frame }, path: readonly string[], stage: Stage): void {
    const at = (...keys: string[]): Start[] => [{ node: call, frame, path: [...keys, ...path] }];
    if (name === "stream") this.read(at(ANY_KEY), stage, stage.output === "message");
    else if (name === "batch") this.read(at(ANY_KEY), stage, false);
    else if (name === "streamEvents") this.read([{ node: call, frame, path: [ANY_KEY, "data", "chunk"] }], stage, true);
    else this.read(at(), stage, false);
  }

  /** A graph streams its whole state, each node's update, or the chunks of its models. */
  private fromGraphRun(run: MethodCall & { frame: Frame }, path: readonly string[], stage: Stage): void {
    const { call, frame, name } = run;
    this.fromRun(run, path, { ...stage, output: "state" });
    if (name !== "stream") return;
    this.read([{ node: call, frame, path: [ANY_KEY, ANY_KEY, ...path] }], stage, false);
    if (/streamMode: ["']messages["']/.test(call.getText()))
      this.read([{ node: call, frame, path: [ANY_KEY, "0"] }], stage, true);
  }

  private intoStep(successor: Successor): void {
    const { step, frame, stage } = successor;
    const names = evaluate(step, frame).map((value) => (value.kind === "external" ? (value.path[0] ?? "") : ""));
    if (names.some((name) => /Tools?\w*Parser$/.test(name))) return;
    if (names.some((name) => name.endsWith("Parser"))) return void this.textParsers.push(successor);
    const path = stage.output === "state" ? MESSAGES : [];
    const functions = functionsOf(step, frame);
    if (functions.length === 0) this.losses.push({ at: step, taker: "this step", stage });
    const parameters = functions.flatMap((fn) => fn.parameters.slice(0, 1));
    this.read(
      parameters.map((node) => ({ node, frame, path })),
      stage,
      false,
    );
  }

  private intoGraph(added: MethodCall, path: readonly string[], stage: Stage): void {
    const key = [added.call.getSourceFile().fileName, added.call.end, ...path].join();
    if (this.entered.has(key)) return;
    this.entered.add(key);
    const { states, runs, flows } = graphOf(added);
    const isRun = ({ node }: Holder): boolean => methodOfHolder(node) !== undefined;
    this.losses.push(...flows.flatMap((flow) => lossesIn(flow, stage, isRun)));
    this.read(
      states.map((state) => ({ ...state, path })),
      stage,
      false,
    );
    for (const run of runs) this.fromGraphRun(run, path, stage);
  }

  private read(starts: readonly Start[], stage: Stage, isChunk: boolean): void {
    const flow = follow(starts);
    const { holders, carriers, escapes } = flow;
    this.reads.push(...readsOf(holders, "content").map((read) => ({ ...read, hasTools: stage.hasTools, isChunk })));
    for (const carrier of carriers.filter(({ path }) => path.length <= 2)) {
      const [key = ""] = carrier.path;
      const path = key === "messages" || carrier.path.length === 2 ? [key, ANY_KEY] : [key];
      for (const added of nodesReturning(carrier)) this.intoGraph(added, path, stage);
    }
    for (const escape of escapes) this.escaped(escape, stage);
    this.losses.push(...lossesIn(flow, stage, (holder) => readsOf([holder], "content").length > 0));
  }

  private escaped({ node, frame }: Holder, stage: Stage): void {
    const call = callTaking(node);
    const isUnderstood =
      call && (isLog(call) || TAKES_MESSAGES.test(asMethodCall(call)?.name ?? "") || exportCalledBy(call, frame));
    if (!isUnderstood) this.losses.push({ at: node, taker: call ? takerName(call) : "too many callers", stage });
  }
}
