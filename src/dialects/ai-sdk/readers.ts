/** Code that takes a result's `content` by position, where a reasoning part can now come first. */
import { arrowCode, freeName, stringCode } from "../../edits/code.js";
import { append } from "../../edits/edit.js";
import { anywhereAt } from "../../flow/anywhere.js";
import { ANY_KEY, follow, methodOfHolder, readsOf, type Holder } from "../../flow/flow.js";
import { ts } from "../../syntax/compiler.js";
import { accessOn, keyOf, wrapped } from "../../syntax/nodes.js";
import type { Change } from "../change.js";
import { holdOf } from "../hold.js";
import type { Scene } from "./site.js";

function isReadByPosition({ node }: Holder): boolean {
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
/** The other places in a result that list the reply's parts. */
const DEEPER_LISTS = [
  MESSAGES,
  ["response", "body", "content"],
  ["responseMessages", ANY_KEY, "content"],
  ["finalStep", "content"],
  ["steps", ANY_KEY, "content"],
  ["steps", ANY_KEY, ...MESSAGES],
];

/** `skipped` are the kinds of part that can stand before the one that came first so far. */
export function readerChanges({ site, intent }: Scene, skipped: readonly string[]): Change[] {
  const starts = (site.results() ?? []).map(({ call }) => ({ node: call, frame: anywhereAt(call) }));
  const { holders } = follow(starts);
  const lists = follow(readsOf(holders, "content")).holders.filter(isReadByPosition);
  const deeper = follow(starts.flatMap((start) => DEEPER_LISTS.map((path) => ({ ...start, path }))))
    .holders.filter(isReadByPosition)
    .map(({ node }) => node);
  const target = intent.goal.id;
  return [
    ...lists.map(({ node }) => withoutParts(node, skipped, target)),
    ...deeper.map((at): Change => ({ kind: "hold", hold: holdOf("part-by-position", at, { target }) })),
  ];
}

function withoutParts(list: ts.Node, skipped: readonly string[], target: string): Change {
  const isOptional = accessOn(list)?.questionDotToken !== undefined;
  if (ts.isAwaitExpression(list) || ts.isAssertionExpression(list)) {
    return { kind: "hold", hold: holdOf("part-by-position", list, { target }) };
  }
  const part = freeName(["part"], list);
  const test = skipped.map((type) => `${part}.type !== ${stringCode(type, list)}`).join(" && ");
  return {
    kind: "edit",
    at: list,
    edits: [append(list, `${isOptional ? "?" : ""}.filter(${arrowCode(part, undefined, test, list)})`)],
    shared: [],
    rule: "content-index",
    message: `This read skips the ${skipped.join(" and ")} parts that ${target} can put first.`,
  };
}
