/** Follows the JSON text of a tool's input to the code that searches it. */
import { callersOf } from "../../flow/callers.js";
import { evaluate } from "../../flow/evaluate.js";
import { follow, type Holder, type Start } from "../../flow/flow.js";
import { nearby, returnerOf } from "../../flow/nearby.js";
import type { Frame } from "../../flow/frames.js";
import type { Value } from "../../flow/values.js";
import { ts } from "../../syntax/compiler.js";
import {
  asMethodCall,
  callTaking,
  dottedName,
  keyOf,
  methodCalledOn,
  operatorOf,
  wrapped,
  type CallNode,
} from "../../syntax/nodes.js";
import { sourceOf } from "../../syntax/source.js";
import { programFiles, programRequests } from "../program.js";
import type { Survey } from "../survey.js";
import { SEARCH_METHODS, searchedStringifies } from "./stringify-clues.js";
import { toolInputs } from "./tool-inputs.js";

const SEARCHES = new RegExp(`^(${SEARCH_METHODS})$`);
const RESHAPES = /^(to(Locale)?(Lower|Upper)Case|trim\w*|normalize|replace(All)?|slice|substr(ing)?|concat|toString)$/;
/** Longer chains of string operations are not worth the search. */
const MAX_HOPS = 8;

export function matchesOnStringifiedInput(survey: Survey): ts.Node[] {
  const frame = nearby();
  if (!searchesAnyJson(survey, frame)) return [];
  const texts = follow(toolInputs(survey)).escapes.flatMap(({ node, path }): Start[] => {
    const call = path.length === 0 ? callTaking(node) : undefined;
    return call && isStringify(call) ? [{ node: call, frame }] : [];
  });
  return [...new Set(matchesOn(texts, MAX_HOPS))];
}

function searchesAnyJson(survey: Survey, frame: Frame): boolean {
  const { project } = survey;
  const withTools = programRequests(survey).filter(({ tools }) => tools.length > 0);
  const readers = new Set(
    withTools.flatMap(({ reply }) => reply.blocks.holders.map(({ node }) => sourceOf(node).path)),
  );
  return programFiles(survey, /JSON\.stringify\(/, project.workspace.sources).some((path) => {
    const raw = project.workspace.raw(path);
    const hasBlocks = readers.has(path) || /["']tool_use["']|ToolUseBlock/.test(raw);
    const source = searchedStringifies(raw, hasBlocks).length > 0 && project.source(path);
    if (!source) return false;
    const offsets = new Set(searchedStringifies(source.text, hasBlocks));
    const calls = source.calls.filter(
      (call) => offsets.has(call.getStart()) && isStringify(call) && mayTakeInput(call, frame),
    );
    return (
      matchesOn(
        calls.map((node) => ({ node, frame })),
        MAX_HOPS,
      ).length > 0
    );
  });
}

/** Whether the argument is read as some `input`, or is handed in from a caller. */
function mayTakeInput(call: CallNode, frame: Frame): boolean {
  const [argument] = call.arguments ?? [];
  const isInput = ({ kind, node }: Value): boolean =>
    kind === "unknown" && (ts.isParameter(node) || keyOf(node) === "input");
  return argument !== undefined && (/input/i.test(argument.getText()) || evaluate(argument, frame).some(isInput));
}

function isStringify(call: CallNode): boolean {
  return dottedName(call.expression) === "JSON.stringify";
}

function matchesOn(texts: readonly Start[], hops: number): ts.Node[] {
  if (texts.length === 0 || hops === 0) return [];
  const { holders } = follow(texts);
  const derived = holders.flatMap(({ node, frame }) =>
    [textMadeFrom(node) ?? [], callsReturning(node)].flat().map((next) => ({ node: next, frame })),
  );
  return [...holders.flatMap((holder) => matchOn(holder) ?? []), ...matchesOn(derived, hops - 1)];
}

/** Only for plain functions: the callers of a method are sought wherever its object goes. */
function callsReturning(node: ts.Node): ts.Node[] {
  const fn = returnerOf(node);
  return fn && (ts.isFunctionDeclaration(fn) || ts.isVariableDeclaration(fn.parent)) ? callersOf(fn).calls : [];
}

function textMadeFrom(node: ts.Node): ts.Node | undefined {
  const method = methodCalledOn(node);
  if (method) return RESHAPES.test(method.name) ? method.call : undefined;
  const { parent } = wrapped(node);
  if (ts.isTemplateSpan(parent)) return parent.parent;
  return operatorOf(parent) === "+" ? parent : undefined;
}

function matchOn({ node, frame }: Holder): ts.Node | undefined {
  const own = methodCalledOn(node);
  if (own) return SEARCHES.test(own.name) ? own.call : undefined;
  const taker = asMethodCall(callTaking(node));
  // Shells and databases have an `exec` too.
  const isPattern = ({ node: origin }: { node: ts.Node }): boolean =>
    ts.isRegularExpressionLiteral(origin) || (ts.isNewExpression(origin) && dottedName(origin.expression) === "RegExp");
  const matches = taker?.name === "test" || (taker?.name === "exec" && evaluate(taker.receiver, frame).some(isPattern));
  return matches ? taker.call : undefined;
}
