/** After a thinking block a message's `content` is a list, not a string. Code that takes it for one reads `text`. */
import { CORE_FROM, CORE_PACKAGE, CORE_UPGRADE } from "../../claude/versions/langchain.js";
import { isAtLeast } from "../../claude/versions/lines.js";
import { arrowCode } from "../../edits/code.js";
import { addItem, append, type Edit } from "../../edits/edit.js";
import { ANY_KEY } from "../../flow/flow.js";
import { scalarOf } from "../../flow/values.js";
import { uniqueBy } from "../../model/unique.js";
import type { ts } from "../../syntax/compiler.js";
import { asMethodCall, enclosingFunction } from "../../syntax/nodes.js";
import type { Change } from "../change.js";
import type { Parts } from "../dialect.js";
import { versionAt } from "../frameworks/dependency.js";
import { holdOf } from "../hold.js";
import { isUnaffected, toTextEdits, useOf } from "./content.js";
import { has, upgradeTo, type Context } from "./context.js";
import { present, type Maker } from "./maker.js";
import { Replies, type ContentRead } from "./replies.js";
import { thinksAlready, thinksFirst } from "./settings.js";
import type { Successor, Uses } from "./uses.js";

const RULE = "content-index";

export function readerChanges(context: Context): Change[] {
  const { intent, uses, target } = context;
  if (thinksAlready(context) || intent.suits.every(({ thinksByDefault }) => !thinksByDefault)) return [];
  const thinks = thinksFirst(context);
  const replies = new Replies(uses);
  const reads = replies.reads.filter((read) => changesShape(context, read) && !isUnaffected(read));
  const parsers = replies.textParsers.filter(({ stage }) => thinks || stage.hasTools);
  // With thinking off, only a turn after a tool's result can have a thinking block, which is no reason to hold.
  const alwaysThinks = thinks && intent.offOnGoal === undefined;
  const lost = alwaysThinks && intent.newId !== undefined ? replies.losses.slice(0, 1) : [];
  return [
    ...toText(context, reads),
    ...parserChanges(context, parsers, thinks && uses.textChains.length > 0),
    ...lost.map(({ at, taker }): Change => ({
      kind: "hold",
      hold: holdOf("langchain-reply-lost", at, { target, taker }),
    })),
  ];
}

/** The lists that the code takes apart by itself. Its other reads of `content` become reads of `text`. */
export function partsOf({ provider }: Maker, uses: Uses): Parts {
  const reads = provider === "openai" ? [] : new Replies(uses).reads;
  const lists = reads.filter((read) => !isUnaffected(read) && useOf(read) === "blocks");
  return {
    listed: lists.map(({ node, frame }) => ({ node, frame, path: [ANY_KEY] })),
    inTurns: [],
    replayable: uses.runs
      .filter(({ name, stage }) => provider !== "openai" && name === "invoke" && stage.output === "message")
      .map(({ call, frame }) => ({ node: call, frame, path: ["content", ANY_KEY] })),
    streamed: [],
    reasoning:
      provider === "anthropic" ? { type: "thinking", thinking: "" } : { type: "reasoning_content", reasoningText: {} },
    reasoningEvents: [],
    reachesClient: false,
  };
}

/** With tools, the chunks of a stream were lists already. Later 1.x versions stream lists for 5.5 in any case. */
function changesShape(context: Context, { hasTools, isChunk }: ContentRead): boolean {
  if (isChunk && hasTools) return false;
  const streams = isChunk || scalarOf(present([context.call.body], "streaming")) === true;
  const streamsLists = streams && context.maker.provider === "anthropic" && has(context, "noDefaultSampling");
  return hasTools || streamsLists || thinksFirst(context);
}

function toText(context: Context, all: readonly ContentRead[]): Change[] {
  const { intent, target } = context;
  const reads = uniqueBy(all, ({ node }) => `${node.getSourceFile().fileName} ${node.pos} ${node.end}`);
  const uses = new Map(reads.map((read) => [read, useOf(read)]));
  const isSameRead = (a: ts.Node, b: ts.Node): boolean =>
    enclosingFunction(a) === enclosingFunction(b) && a.getText() === b.getText();
  // The read under `typeof … === "string"` belongs with the one that takes the blocks apart.
  const copes = ({ node }: ContentRead): boolean =>
    reads.some((other) => uses.get(other) === "blocks" && isSameRead(node, other.node));
  const open = reads.filter((read) => uses.get(read) !== "turn" && !copes(read));
  const changes = open.flatMap((read): Change[] => {
    const isFirst = reads.some((other) => uses.get(other) === "first" && isSameRead(read.node, other.node));
    const edits = isFirst ? undefined : toTextEdits(read);
    const message = `This now reads \`text\`: on ${target}, \`content\` can be a list with a thinking block.`;
    if (edits) return [{ kind: "edit", rule: RULE, at: read.node, message, edits, shared: [] }];
    const hold = holdOf("langchain-content-read", read.node, { target });
    if (intent.newId !== undefined && (thinksFirst(context) || !read.hasTools)) return [{ kind: "hold", hold }];
    return [
      { kind: "note", note: { rule: RULE, status: "hint", at: read.node, message: `${hold.reason} ${hold.step}` } },
    ];
  });
  if (!changes.some(({ kind }) => kind === "edit")) return changes;
  return [...changes, ...coreAtLeast(context, CORE_FROM.text, "gives no `text` for a reply with a thinking block")];
}

function coreAtLeast({ maker }: Context, first: string, problem: string): Change[] {
  return upgradeTo(CORE_UPGRADE, first, maker.call, problem);
}

/** Older parsers throw on a thinking block, or return the blocks. They all take a string. */
function parserChanges(context: Context, parsers: readonly Successor[], hasChains: boolean): Change[] {
  const { maker, uses, target } = context;
  if (isAtLeast(versionAt(CORE_PACKAGE, maker.call), CORE_FROM.parsers)) return [];
  const problem = `has text parsers that fail on the thinking blocks of ${target}`;
  // A function in a chain waits for the whole stream.
  const isStreamed =
    parsers.length > 0 && uses.runs.some(({ name, stage }) => name.startsWith("stream") && stage.output === "other");
  if (hasChains || isStreamed) return coreAtLeast(context, CORE_FROM.parsers, problem);
  const message = `The parser is now given the reply's \`text\`: in this version it fails on the thinking blocks of ${target}.`;
  const changes = parsers.map(({ step }): Change => ({
    kind: "edit",
    rule: RULE,
    at: step,
    message,
    edits: [textStepBefore(step)],
    shared: [],
  }));
  return changes.length > 0 ? [...changes, ...coreAtLeast(context, CORE_FROM.text, problem)] : [];
}

function textStepBefore(step: ts.Expression): Edit {
  const { parent } = step;
  const pipe = asMethodCall(parent);
  if (pipe) return append(pipe.receiver, `.pipe(${arrowCode("message", undefined, "message.text", step)})`, -4);
  const list = parent as ts.ArrayLiteralExpression;
  const before = list.elements[list.elements.indexOf(step) - 1];
  return addItem(list, arrowCode("message", undefined, "message.text", step), before);
}
