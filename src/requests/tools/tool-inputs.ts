/** Where a tool call's `input` is read. A block is known by a reply's flow, its declared type or a test of its `type`. */
import { valuesOfPattern } from "../../flow/bindings.js";
import { evaluate } from "../../flow/evaluate.js";
import { ANY_KEY, follow, readsOf, type Start } from "../../flow/flow.js";
import { nearby } from "../../flow/nearby.js";
import type { Frame } from "../../flow/frames.js";
import { isNullish, type Value } from "../../flow/values.js";
import { ts } from "../../syntax/compiler.js";
import { asMethodCall, callTaking, comparedWith, isAccess, keyOf, unwrap } from "../../syntax/nodes.js";
import { declarationOf } from "../../syntax/scope.js";
import type { Source } from "../../syntax/source.js";
import { programRequests, programSources } from "../program.js";
import type { Request } from "../request.js";
import type { Survey } from "../survey.js";

export function toolInputs(survey: Survey): Start[] {
  const sources = programSources(survey, /["']tool_use["']|ToolUse/);
  const frame = nearby();
  const reads = [
    ...programRequests(survey).flatMap(inReply),
    ...readsOf(follow(sources.flatMap((source) => testedBlocks(source, frame))).holders, "input").map(
      ({ node }) => node,
    ),
    ...sources.flatMap((source) => ofDeclaredType(source, frame)),
  ];
  return [...new Set(reads)].map((node) => ({ node, frame }));
}

function inReply(request: Request): ts.Node[] {
  if (request.field("tools").every(isNullish)) return [];
  const { holders } = request.reply.blocks;
  const { callKey } = request.dialect.blocks;
  const calls = callKey ? follow(readsOf(holders, callKey)).holders : holders;
  return readsOf(calls, "input").map(({ node }) => node);
}

/** The variables whose `type` is compared with `tool_use`, and what `find` and `filter` select by such a test. */
function testedBlocks({ strings }: Source, frame: Frame): Start[] {
  return strings.flatMap((literal): Start[] => {
    if (literal.text !== "tool_use") return [];
    const { parent } = literal;
    const subject = ts.isCaseClause(parent) ? unwrap(parent.parent.parent.expression) : comparedWith(literal);
    const block = subject && holderOfType(subject);
    if (!block) return [];
    const method = ts.isParameter(block) ? asMethodCall(callTaking(block.parent)) : undefined;
    const selects = method && /^(find|findLast|filter)$/.test(method.name);
    const selected = selects ? [{ node: method.call, frame, path: method.name === "filter" ? [ANY_KEY] : [] }] : [];
    return [{ node: block, frame }, ...selected];
  });
}

/** The declaration of `block` in `block.type` or in `{ type } = block`. */
function holderOfType(subject: ts.Expression): ts.Node | undefined {
  const name = isAccess(subject) && keyOf(subject) === "type" ? unwrap(subject.expression) : subject;
  const declaration = ts.isIdentifier(name) ? declarationOf(name) : undefined;
  if (name !== subject || !declaration) return declaration;
  return ts.isBindingElement(declaration) && keyOf(declaration) === "type" ? declaration.parent.parent : undefined;
}

function ofDeclaredType({ identifiers, typed }: Source, frame: Frame): ts.Node[] {
  const blocksOf = (read: ts.Node): Value[] => {
    if (keyOf(read) !== "input") return [];
    if (ts.isBindingElement(read)) return valuesOfPattern(read.parent, frame);
    return isAccess(read) ? evaluate(read.expression, frame) : [];
  };
  const reads = typed ? (identifiers.get("input") ?? []).map(({ parent }) => parent) : [];
  return reads.filter((read) => blocksOf(read).some(isDeclaredToolUse));
}

function isDeclaredToolUse(value: Value): boolean {
  const type = value.kind === "unknown" ? value.type : undefined;
  if (!type) return false;
  return (
    type.shapes.some((shape) => shape.kind === "external" && shape.name.includes("ToolUseBlock")) ||
    type.member("type").shapes.some((shape) => shape.kind === "literal" && shape.text === "tool_use")
  );
}
