/** Lets the loop over a raw stream pass over the events of thinking blocks, so that its code meets what it did before. */
import { newVariable, stringCode } from "../../edits/code.js";
import { insertAfter, insertBefore, insertFirst } from "../../edits/edit.js";
import { styleAt } from "../../edits/style.js";
import type { Holder, Start } from "../../flow/flow.js";
import { streamListeners } from "../../requests/replies/channels.js";
import { eventLoopOf, type EventLoop } from "../../requests/replies/event-loop.js";
import type { Objection } from "../../requests/replies/objection.js";
import type { Request } from "../../requests/request.js";
import { ts } from "../../syntax/compiler.js";
import { asMethodCall, callTaking, contains, descendants, isFunction, mentionsString } from "../../syntax/nodes.js";
import { isNamed } from "../../syntax/scope.js";
import { isChecked } from "../../syntax/source.js";
import type { Type } from "../../syntax/types.js";
import type { Board } from "../board.js";
import type { Job } from "../job.js";
import { mayHaveThought } from "./additions.js";
import { mayNameThinking } from "./block-code.js";
import { ifStatement } from "./statements.js";

const RULE = "content-index";

/** The loop that the objection's event has passed through. */
export function loopBefore({ request }: Job, { holder, trail }: Objection): EventLoop | undefined {
  const loop = trail.specimen.addition === "thinking" && request.dialect.blocks.typeKey && eventLoopOf(request);
  const passes = (step: Holder | undefined): boolean =>
    step !== undefined && loop !== false && (step.node === loop?.event.node || passes(step.from));
  return loop && passes(holder) ? loop : undefined;
}

export function skipThinkingEvents(job: Job, board: Board, found: EventLoop): boolean {
  const { request } = job;
  const { name, loop, body, arrival, inside, event } = found;
  if (skipsAlready(found)) return true;
  const type = request.reply.eventTypeAt(event);
  const isTyped = isChecked(loop) && !type.has("any");
  const isOfSdk = isTyped && type.has("external");
  const isSpellable = isOfSdk ? mayNameThinking(request, type, loop) : !isTyped || declaresBlocks(type);
  const isUsed = mentionsString(loop, "thinking") || [...board.usersOf(request.sink.call)].some(mayHaveThought);
  if (!isSpellable || isUsed || readsIndex(request)) return false;

  const { semi } = styleAt(loop);
  const index = newVariable(["thinkingIndex"], loop, loop);
  const opens = [
    `${name}.type === ${stringCode("content_block_start", loop)}`,
    `${name}.content_block${isTyped && !isOfSdk ? "?." : "."}type === ${stringCode("thinking", loop)}`,
  ];
  const mayLackIndex = isTyped && !isOfSdk && type.member("index").mayBeMissing;
  const hasIndex = isOfSdk ? `${stringCode("index", loop)} in ${name} && ` : "";
  const code = [
    ifStatement({ all: opens }, `${index} = ${name}.index${mayLackIndex ? " ?? -1" : ""}${semi}`, inside),
    `if (${hasIndex}${name}.index === ${index}) continue${semi}`,
  ].join("\n");
  const edits = [
    ...insertBefore(loop, `let ${index} = -1${semi}`),
    ...(arrival ? insertAfter(arrival, code) : insertFirst(body, code)),
  ];
  if (!board.allows(RULE, edits)) return false;
  job.fix(RULE, event.node, "Passes over the events of thinking blocks, which this code was not written for.", edits);
  return true;
}

/** The project's own type for an event has the members that tell a thinking block's. */
function declaresBlocks(event: Type): boolean {
  const kinds = [event.member("type"), event.at(["content_block", "type"])];
  return event.shapes.length === 1 && !event.lacks("index") && kinds.every((kind) => kind.has("string"));
}

/** Code that files thinking under its index would be left with a hole, unless it files it in a Map or a Set. */
function readsIndex({ reply }: Request): boolean {
  const isKey = ({ node }: Start): boolean =>
    /^(get|set|has|add|delete)$/.test(asMethodCall(callTaking(node))?.name ?? "");
  return !reply.trailsOf("thinking").every((trail) => trail.readsOf("index").every(isKey));
}

/** The parameter of a stream's listener for blocks, which gets each before there is a reply to filter. */
export function listenerBefore({ request }: Job, { holder }: Objection): ts.Node | undefined {
  const parameters = streamListeners(request, /^contentBlock$/).map(({ node }) => node);
  const find = (step: Holder | undefined): ts.Node | undefined =>
    step && (parameters.includes(step.node) ? step.node : find(step.from));
  return find(holder);
}

export function returnEarly(job: Job, parameter: ts.Node): boolean {
  const body = isFunction(parameter.parent) ? parameter.parent.body : undefined;
  if (!isNamed(parameter) || !body || !ts.isBlock(body) || mayHaveThought(job) || mentionsString(body, "thinking"))
    return false;
  const code = `if (${parameter.name.text}.type === ${stringCode("thinking", body)}) return${styleAt(body).semi}`;
  job.fix(
    RULE,
    parameter,
    "Passes over thinking blocks, which this code was not written for.",
    insertFirst(body, code),
  );
  return true;
}

/** The author, or an earlier run, has written the same two statements. */
function skipsAlready({ name, body }: EventLoop): boolean {
  const tests = descendants(body, ts.isIfStatement);
  return tests.some((opening, position) => {
    const next = tests[position + 1];
    const [, index] = /(\w+) = \w+\.index\b/.exec(opening.thenStatement.getText()) ?? [];
    const skips = next && !contains(opening, next) && ts.isContinueStatement(next.thenStatement);
    const isForThinking = mentionsString(opening.expression, "thinking");
    return skips && isForThinking && next.expression.getText().endsWith(`${name}.index === ${index}`);
  });
}
