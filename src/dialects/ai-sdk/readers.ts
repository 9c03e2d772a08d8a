/** Where a result lists the reply's parts, and code that takes them by position, as a reasoning part can now come first. */
import { AI, AI_SINCE } from "../../claude/versions/ai-sdk.js";
import { has } from "../../claude/versions/lines.js";
import { arrowCode, freeName, stringCode } from "../../edits/code.js";
import { append, type Edit } from "../../edits/edit.js";
import { anywhereAt } from "../../flow/anywhere.js";
import { evaluate } from "../../flow/evaluate.js";
import { lossIn, missedBy, pastLimits } from "../../flow/far.js";
import { ANY_KEY, callsOf, follow, methodOfHolder, readsOf, type Holder, type Start } from "../../flow/flow.js";
import { membersOf } from "../../flow/objects.js";
import { ts } from "../../syntax/compiler.js";
import { accessOn, isFunction, keyOf, wrapped } from "../../syntax/nodes.js";
import { sourceOf } from "../../syntax/source.js";
import type { Change } from "../change.js";
import type { Call, Parts } from "../dialect.js";
import { versionAt } from "../frameworks/dependency.js";
import { holdOf } from "../hold.js";
import type { Scene, Site } from "./site.js";

function isReadByPosition({ node }: Pick<Holder, "node">): boolean {
  if (wrapped(node) !== node || !ts.isExpression(node)) return false;
  const { parent } = node;
  const index = keyOf(accessOn(node) ?? parent) ?? "";
  const method = methodOfHolder(node);
  return (
    (accessOn(node) !== undefined && /^\d+$/.test(index)) ||
    method?.name === "shift" ||
    (method?.name === "at" && /^\d+$/.test(method.call.arguments[0]?.getText() ?? "")) ||
    (ts.isVariableDeclaration(parent) && ts.isArrayBindingPattern(parent.name))
  );
}

const MESSAGES = ["response", "messages", ANY_KEY, "content"];
const IN_TURNS = [MESSAGES, ["responseMessages", ANY_KEY, "content"], ["steps", ANY_KEY, ...MESSAGES]];
const IN_STEPS = [
  ["finalStep", "content"],
  ["steps", ANY_KEY, "content"],
];
/** The other places in a result that list the reply's parts. */
const DEEPER_LISTS = [...IN_TURNS, ...IN_STEPS, ["response", "body", "content"]];
const TO_CLIENT = ["toUIMessageStream", "toUIMessageStreamResponse", "pipeUIMessageStreamToResponse"];

function parametersOf({ body }: Call, ...callbacks: string[]): Start[] {
  return callbacks
    .flatMap((name) => membersOf([body], name))
    .flatMap(({ node, frame }) => (isFunction(node) && node.parameters[0] ? { node: node.parameters[0], frame } : []));
}

/** What the call returns, and what its callbacks are given in the same form. */
function resultsOf(site: Site, call: Call): Start[] {
  const returned = (site.results() ?? []).map((it) => ({ node: it.call, frame: anywhereAt(it.call) }));
  return [...returned, ...parametersOf(call, "onFinish", "onStepFinish", "onEnd", "onStepEnd")];
}

export function partsOf(site: Site, call: Call): Parts {
  const results = resultsOf(site, call);
  const within = (paths: readonly string[][]): Start[] =>
    results.flatMap((start) => paths.map((path) => ({ ...start, path: [...path, ANY_KEY] })));
  const isModern = site.isMastra || has(versionAt(AI.package, site.call), AI_SINCE.modern);
  const { holders } = follow(results);
  const relays = TO_CLIENT.flatMap((name) => callsOf(holders, name));
  return {
    listed: isModern ? within([["content"], ...IN_STEPS]) : [],
    inTurns: within(IN_TURNS),
    replayable: within(IN_TURNS),
    streamed: [
      ...within([["fullStream"], ["stream"]]),
      ...parametersOf(call, "onChunk").map((start) => ({ ...start, path: ["chunk"] })),
    ],
    reasoning: { type: "reasoning", text: "" },
    reasoningEvents: isModern
      ? ["start", "delta", "end"].map((step) => ({ type: `reasoning-${step}`, id: "0", text: "" }))
      : [{ type: "reasoning", textDelta: "" }, { type: "reasoning-signature" }],
    reachesClient: isModern && relays.some(({ node }) => !/sendReasoning:\s*false/.test(node.getText())),
  };
}

/** `skipped` are the kinds of part that can stand before the one that came first so far. */
export function readerChanges({ site, call, intent }: Scene, skipped: readonly string[]): Change[] {
  const starts = resultsOf(site, call);
  const results = follow(starts);
  const contents = follow(readsOf(results.holders, "content"));
  const lists = contents.holders.filter(isReadByPosition);
  const deep = follow(starts.flatMap((start) => DEEPER_LISTS.map((path) => ({ ...start, path }))));
  const far = follow(readsOf(missedBy(results).holders, "content"));
  const deeper = [...pastLimits(deep).holders, ...missedBy(contents).holders, ...far.holders]
    .filter(isReadByPosition)
    .map(({ node }) => node);
  if (lossIn(results) ?? lossIn(contents)) deeper.push(...unknownListsRead(site, lists));
  const target = intent.goal.id;
  return [
    ...lists.map(({ node }) => withoutParts(node, skipped, target)),
    ...deeper.map((at): Change => ({ kind: "hold", hold: holdOf("part-by-position", at, { target }) })),
  ];
}

/** Any `content` that is read by position and cannot be traced may be that of a result which was lost. */
function unknownListsRead({ call }: Site, known: readonly Holder[]): ts.Node[] {
  const { project } = sourceOf(call);
  return project
    .programAt(project.search.filesMatching(/\.content(?:\?\.)?(?:\[\d|\.at\(\d)/, ".content"))
    .flatMap(({ identifiers }) => identifiers.get("content") ?? [])
    .map(({ parent }) => parent)
    .filter((node) => isReadByPosition({ node }) && !known.some((it) => it.node === node))
    .filter((node) => evaluate(node, anywhereAt(node)).some(({ kind }) => kind === "unknown"));
}

function withoutParts(list: ts.Node, skipped: readonly string[], target: string): Change {
  if (ts.isAwaitExpression(list) || ts.isAssertionExpression(list)) {
    return { kind: "hold", hold: holdOf("part-by-position", list, { target }) };
  }
  return {
    kind: "edit",
    at: list,
    edits: skipParts(list, skipped),
    shared: [],
    rule: "content-index",
    message: `This read skips the ${skipped.join(" and ")} parts that ${target} can put first.`,
  };
}

export function skipParts(list: ts.Node, skipped: readonly string[]): Edit[] {
  const part = freeName(["part", "p"], list);
  const test = skipped.map((type) => `${part}.type !== ${stringCode(type, list)}`).join(" && ");
  const dot = accessOn(list)?.questionDotToken ? "?." : ".";
  return [append(list, `${dot}filter(${arrowCode(part, undefined, test, list)})`)];
}
