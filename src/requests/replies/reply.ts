import { declaredType } from "../../flow/expected.js";
import { ANY_KEY, follow, followLocally, readsOf, type Flow, type Holder, type Start } from "../../flow/flow.js";
import { isIndex } from "../../flow/steps/paths.js";
import { remember } from "../../model/remember.js";
import { ts } from "../../syntax/compiler.js";
import { callTaking, comparedWith, dottedName, enclosingFunction, isReturnValue, keyOf } from "../../syntax/nodes.js";
import { isAny } from "../../flow/untyped.js";
import { isChecked } from "../../syntax/source.js";
import { FOREIGN, typeAt, UNTYPED, type Type } from "../../syntax/types.js";
import type { Request } from "../request.js";
import { asList, eventsOf, messagesOf, streamedBlocksOf } from "./channels.js";
import { isSentBack } from "./sent-back.js";
import { blockSpecimen, eventSpecimens, type Addition } from "./specimens.js";
import { trailsOf, type Trail } from "./trail.js";

/** Where the answer to one request goes. */
export class Reply {
  /** What the transport's call returns. */
  readonly result: Flow;
  /** The places where a whole message first appears. */
  readonly origins: Start[];
  readonly message: Flow;
  /** The message, and the objects between it and its blocks. */
  readonly envelopes: Flow[];
  /** The reads of the list of blocks. */
  readonly contentReads: Start[];
  readonly content: Flow;
  private readonly answers = new Map<string, unknown>();

  constructor(private readonly request: Request) {
    const { sink, frame, dialect } = request;
    this.result = follow([{ node: sink.call, frame }]);
    this.origins = messagesOf(request, this.result);
    this.message = follow(this.origins, { intoHelpers: true });
    this.envelopes = [this.message];
    const read = (key: string): Start[] => readsOf((this.envelopes.at(-1) as Flow).holders, key);
    for (const key of dialect.content.slice(0, -1)) this.envelopes.push(follow(read(key)));
    this.contentReads = read(dialect.content.at(-1) as string);
    this.content = follow(this.contentReads, { intoHelpers: true });
  }

  /** Keeps an answer that depends on the code alone. */
  once<T>(question: string, answer: () => T): T {
    return remember(this.answers, question, answer) as T;
  }

  /** Its holders are single blocks; its carriers include the lists that are filtered from the content. */
  get blocks(): Flow {
    return this.once("blocks", () => followLocally(this.contentReads.map(asList)));
  }

  /** The static type of the message at a holder: the last annotation on the way there, else the transport's. */
  typeAt(holder: Holder): Type {
    const isTyped = this.request.sink.sdk !== undefined || this.request.dialect.parsedEvents !== undefined;
    return annotatedType(holder, this.message) ?? (isTyped ? FOREIGN : UNTYPED);
  }

  contentTypeAt(holder: Holder): Type {
    let message = holder;
    while (message.from && !this.message.holders.includes(message)) message = message.from;
    return annotatedType(holder, this.content) ?? this.typeAt(message).at(this.request.dialect.content);
  }

  eventTypeAt(holder: Holder): Type {
    const isTyped = this.request.sink.sdk !== undefined || this.request.dialect.parsedEvents !== undefined;
    return annotatedType(holder, this.eventFlow) ?? (isTyped ? FOREIGN : UNTYPED);
  }

  get comparesStopReason(): boolean {
    const reads = readsOf(this.message.holders, this.request.dialect.stopReason);
    return followLocally(reads).holders.some(({ node }) => comparedWith(node) ?? ts.isSwitchStatement(node.parent));
  }

  /** The turns that send this reply back to the model. */
  get replays(): ts.ObjectLiteralExpression[] {
    return [...this.content.carriers, ...this.message.carriers].flatMap(({ node, path }) => {
      const isTurn = ts.isObjectLiteralExpression(node) && path.length === 1 && path[0] === "content";
      return isTurn && node.properties.some((property) => keyOf(property) === "role") ? node : [];
    });
  }

  /** The blocks in each history that takes the message itself as a turn, as one for Converse does. */
  get listedWhole(): Start[] {
    return this.once("listed whole", () =>
      (this.envelopes.at(-1) as Flow).carriers
        .filter(({ path, from }) => path.length === 1 && isIndex(path[0]) && from?.path.length === 0)
        .map(({ node, frame, path }) => ({ node, frame, path: [...path, "content", ANY_KEY] }))
        .filter((start) => isSentBack(follow([start]))),
    );
  }

  /** Where thinking goes on its way back to the model. */
  get historyTrails(): Trail[] {
    const thinking = blockSpecimen("thinking", this.request.dialect);
    return this.once("history trails", () => [...this.trailsOf("thinking"), ...trailsOf(thinking, this.listedWhole)]);
  }

  /** The object literals and calls that are given the reply's token counts. */
  get usageRecords(): ts.Node[] {
    const usage = followLocally(readsOf(this.message.holders, "usage")).holders;
    const counts = followLocally(["input_tokens", "output_tokens"].flatMap((key) => readsOf(usage, key))).holders;
    const records = [...usage, ...counts].flatMap(({ node }) => {
      const { parent } = node;
      return ts.isObjectLiteralElement(parent) ? parent.parent : ts.isCallExpression(parent) ? parent : [];
    });
    const outer = records.flatMap(({ parent }) =>
      ts.isPropertyAssignment(parent) ? parent.parent : ts.isCallExpression(parent) ? parent : [],
    );
    return [...new Set([...records, ...outer])];
  }

  /** The places where the events of a stream first appear. */
  get events(): Start[] {
    return this.once("events", () => eventsOf(this.request, this.result));
  }

  get eventFlow(): Flow {
    return this.once("event flow", () => follow(this.events));
  }

  /** Where each block or event that `addition` brings would go. */
  trailsOf(addition: Addition): Trail[] {
    const { dialect } = this.request;
    const blocks = [...this.contentReads.map(asList), ...streamedBlocksOf(this.request, this.result)];
    return this.once(`trails ${addition}`, () => [
      ...trailsOf(blockSpecimen(addition, dialect), blocks),
      ...eventSpecimens(addition, dialect).flatMap((specimen) => trailsOf(specimen, this.events)),
    ]);
  }
}

function annotatedType(holder: Holder, { holders, carriers }: Flow): Type | undefined {
  const own = new Set([...holders, ...carriers]);
  for (let step: Holder | undefined = holder; step && own.has(step); step = step.from) {
    if (!isChecked(step.node) || losesType(step)) return UNTYPED;
    const annotation = annotationOf(step);
    const type = annotation && typeAt(annotation).at(step.path);
    if (type && !type.has("generic") && type.shapes.length > 0) return type;
  }
  return undefined;
}

/** A copy through JSON is `any`, as is what a method of `any` returns, and so may be a listener's bare parameter. */
function losesType({ node, from }: Holder): boolean {
  if (ts.isParameter(node)) return !node.type && from !== undefined && callTaking(from.node) !== undefined;
  return ts.isCallExpression(node) && (dottedName(node.expression) === "JSON.parse" || isAny(node.expression));
}

/** The annotation that a holder gives the value: a cast, a declaration's type, or its function's return type. */
function annotationOf({ node, from }: Holder): ts.TypeNode | undefined {
  if (ts.isAssertionExpression(node)) return ts.isConstTypeReference(node.type) ? undefined : node.type;
  if (ts.isVariableDeclaration(node) || ts.isParameter(node)) return node.type;
  if (!ts.isCallExpression(node)) return undefined;
  // The callee may be declared by one of the project's own interfaces or function types.
  const callee = declaredType(node.expression);
  const signature = callee?.shapes.find((shape) => shape.kind === "opaque")?.node;
  const declared =
    signature && ts.isFunctionTypeNode(signature)
      ? signature.type
      : callee?.nodes.find(({ parent }) => ts.isMethodSignature(parent));
  if (declared || !from) return declared;
  return node.typeArguments?.[0] ?? (isReturnValue(from.node) ? enclosingFunction(from.node)?.type : undefined);
}
