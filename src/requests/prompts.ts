/** What a request's prompt says about calling its tool. */
import { Allowance } from "../flow/allowance.js";
import { valuesIn } from "../flow/arrays.js";
import { textsOf } from "../flow/evaluate.js";
import { membersOf } from "../flow/objects.js";
import { isNullish, stringIn, type Value } from "../flow/values.js";
import { remember } from "../model/remember.js";
import { wordsIn } from "../syntax/markup.js";
import { sourceOf, type Source } from "../syntax/source.js";
import type { Request } from "./request.js";

/** A prompt with more variants may have some that are not listed. */
const MAX_VARIANTS = 8;
/** A sentence too many does no harm, so the search for one must not cost a request its proof. */
const STEPS_PER_PROMPT = 1000;
const DEMAND = /\b(call|calling|use|using|invoke|via|with|through)\b/i;
const DEMANDS_VARIABLE = new RegExp(String.raw`${DEMAND.source}[^\n]{0,30}(\$\{|["'] \+)`, "i");
/** What stands before a name within a sentence, quoted or not. */
const AFTER_WORD = /\w [\\"'`*]{0,2}$/;
const HEDGE =
  /\b(not|never|if|when|whenever|unless|may|might|can|could|or|only|after|before|once|then|first|instead|optional)\b|n['’]t/i;

const demandsBySource = new WeakMap<Source, boolean>();
const answersByRequest = new WeakMap<Request, boolean>();

/** A framework may keep its forced choice, so only the prompt shows that an earlier run was here. */
export function hasOurSentence(request: Request): boolean {
  const nodes = request.sent("system").flatMap(({ node, slots }) => [node, ...slots.map(({ value }) => value)]);
  return nodes.some((node) => /(Respond|Start on each request) by calling (the|one of) /.test(node.getText()));
}

/** Whether every prompt that can be sent asks for the tool by name, with no ifs or buts. */
export function alreadyAsks(request: Request): boolean {
  return remember(answersByRequest, request, () =>
    new Allowance(STEPS_PER_PROMPT).attempt(
      () => asksEveryTime(request),
      () => false,
    ),
  );
}

function asksEveryTime(request: Request): boolean {
  const [forcing, ...more] = request.forcings;
  const name = forcing?.name && more.length === 0 ? stringIn(forcing.name) : undefined;
  if (name === undefined) return false;
  const asks = (prompts: readonly Value[]): boolean => prompts.length > 0 && prompts.every((it) => demands(it, name));
  if (asks(request.field("system"))) return true;
  const [turn, ...otherTurns] = mayBeNamedInProse(request, name) ? request.turns : [];
  return turn !== undefined && otherTurns.length === 0 && asks(membersOf([turn], "content"));
}

/** A turn's text comes from all over a project, so it is only worth following if a sentence may name the tool. */
function mayBeNamedInProse(request: Request, tool: string): boolean {
  const demandsVariable = (source: Source): boolean =>
    remember(demandsBySource, source, () => DEMANDS_VARIABLE.test(source.text));
  if (request.levels.some(({ call }) => demandsVariable(sourceOf(call)))) return true;
  const { workspace, search } = sourceOf(request.sink.call).project;
  return search.filesWith(tool).some((path) => {
    const raw = workspace.raw(path);
    return wordsIn(raw, tool).some((at) => AFTER_WORD.test(raw.slice(Math.max(0, at - 4), at)));
  });
}

function demands(prompt: Value, tool: string): boolean {
  if (isNullish(prompt)) return false;
  if (prompt.kind === "array") {
    const blocks = valuesIn(prompt).filter(({ when }) => when.every(({ settled }) => settled));
    return membersOf(blocks, "text").some((text) => text.kind !== "array" && demands(text, tool));
  }
  const texts = textsOf(prompt);
  return texts.length > 0 && texts.length <= MAX_VARIANTS && texts.every((text) => asksFor(text, tool));
}

function asksFor(text: string, tool: string): boolean {
  const mentions = text.split(/(?<=[.!?])\s+|\n/).filter((sentence) => sentence.split(/[^\w-]+/).includes(tool));
  // A tool named by a plain word, such as "answer", must be called a tool to count.
  const isNamed = (sentence: string): boolean => /[_A-Z-]/.test(tool) || /\b(tool|function)\b/i.test(sentence);
  const isHedged = mentions.some((sentence) => HEDGE.test(sentence.replaceAll(tool, "")));
  return !isHedged && mentions.some((sentence) => isNamed(sentence) && DEMAND.test(sentence.replaceAll(tool, "")));
}
