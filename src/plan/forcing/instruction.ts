/** Puts the sentence that asks for the tool where it reaches the forced conversation and no other. */
import { type Edit } from "../../edits/edit.js";
import { stringIn, type Condition } from "../../flow/values.js";
import { alreadyAsks, hasOurSentence } from "../../requests/prompts.js";
import type { Request } from "../../requests/request.js";
import { ts } from "../../syntax/compiler.js";
import { descendants } from "../../syntax/nodes.js";
import { declarationOf } from "../../syntax/scope.js";
import type { Board } from "../board.js";
import type { Job } from "../job.js";
import { claudeGate, mayReachOthers, modelGate, reversed, type Gate } from "../place/gate.js";
import { wishesOf } from "../place/wishes.js";
import { variesByTurn } from "../replies/replay.js";
import { demandsAt, keepsForcing, nameAt, type Demand } from "./forcing.js";
import { type Sentence, type Speaker, type Option, inSystem, inExtraTurn, inHistory } from "./prompt-edits.js";

function sentenceOf({ name, condition }: Demand, opening = "Respond by calling"): Sentence {
  return {
    parts: name === undefined ? [`${opening} one of the provided tools.`] : [`${opening} the `, name, " tool."],
    condition,
  };
}

/** The usual sentence as it is sent, with what parts it from the prompt before it. */
export function addedSentence(request: Request): string | undefined {
  const [forcing] = request.forcings;
  const named = forcing && nameAt(request, forcing, forcing.value.node);
  const name = forcing?.name ? stringIn(forcing.name) : named?.name;
  if (typeof name === "object" || (forcing?.name && name === undefined)) return undefined;
  const { parts } = sentenceOf({ name, condition: undefined });
  return (request.sent("system").length > 0 ? "\n\n" : "") + parts.filter((part) => typeof part === "string").join("");
}

/** For a sentence that the dialect has worded. */
export function instructWith(job: Job, sentence: string, board: Board): Edit[] | undefined {
  const asksToo = (user: Job): boolean => wishesOf(user, "ask-for-call", "any").some((it) => it.sentence === sentence);
  const speak: Speaker = (_, shared) =>
    board.dissenter(shared, sentence, asksToo) ? undefined : [{ parts: [sentence], condition: undefined }];
  const attempts = inFramework(job.request, speak, board).map((option) => () => option.edits());
  return board.firstAllowed("forced-tool-choice", attempts);
}

/** A framework with no place for a system prompt gets one more turn. */
function inFramework(request: Request, speak: Speaker, board: Board): Option[] {
  return request.keyOf("system").of.length > 0 ? inSystem(request, speak, board) : inExtraTurn(request, speak);
}

export function instruct(job: Job, board: Board): Edit[] | undefined {
  let gateEdits: Edit[] = [];
  const speak: Speaker = (place, shared) => {
    const demands = demandsAt(job, board, place, shared, "instruction");
    const gate = demands && gateFor(job, board, shared);
    if (!demands || !gate) return undefined;
    gateEdits = gate.edits;
    return demands.map(({ name, condition }) =>
      sentenceOf({ name, condition: [gate.condition, condition].filter(Boolean).join(" && ") || undefined }),
    );
  };
  const edits = placeSentence(job, board, speak);
  return edits && [...edits, ...gateEdits];
}

/** Keeps the sentence from requests that go on forcing their tool, by the choice's own test. Empty if there are none. */
function gateFor(job: Job, board: Board, shared: ts.Node): Pick<Gate, "condition" | "edits"> | undefined {
  if (board.dissenter(shared, "unforces", (user) => !keepsForcing(user))) {
    const stays = modelGate(job, board, shared, "forcing", keepsForcing);
    return stays && reversed(stays);
  }
  return (mayReachOthers(job) ? claudeGate(job, board, shared) : undefined) ?? { condition: "", edits: [] };
}

function placeSentence(job: Job, board: Board, speak: Speaker): Edit[] | undefined {
  const { request } = job;
  const level = request.forcingLevel;
  const best = (options: Option[]): Edit[] | undefined => {
    const distance = (option: Option): number => Math.abs((option.level ?? level) - level);
    const sorted = options.toSorted((a, b) => distance(a) - distance(b));
    return board.firstAllowed(
      "forced-tool-choice",
      sorted.map((option) => () => option.edits()),
    );
  };
  if (request.dialect.framework)
    return hasOurSentence(request) || alreadyAsks(request) ? [] : best(inFramework(request, speak, board));
  const { before, after } = board.conversationOf(job);
  const isReplayed = request.reply.replays.length > 0;
  if (!isReplayed && before.length === 0)
    return alreadyAsks(request) ? [] : best([...inSystem(request, speak, board), ...inExtraTurn(request, speak)]);

  // Replayed thinking is bound to `system` and to the earlier turns, so these must be the same on every turn.
  const members = [...new Set([job, ...before, ...after])];
  const toolsForced = (member: Job): string =>
    member.request.forcings.map(({ name }) => name && (stringIn(name) ?? name[0]?.node.pos)).join();
  const sharesChoice = (member: Job): boolean =>
    member.request.forcings[0]?.value.node === request.forcings[0]?.value.node;
  const isFixed =
    request.forcings.every(({ name }) => !name || !variesByTurn(request, name)) &&
    members.filter(sharesChoice).every((member) => toolsForced(member) === toolsForced(job));
  const isUniform =
    isFixed && members.every((member) => member.request.alwaysForced && toolsForced(member) === toolsForced(job));
  const unconditionally: Speaker = (place, shared) => {
    const sentences = speak(place, shared);
    return sentences?.every(({ condition }) => !condition) ? sentences : undefined;
  };
  if (isUniform)
    return alreadyAsks(request)
      ? []
      : (best(inSystem(request, unconditionally, board)) ?? best(inHistory(request, speak)));
  if (!isReplayed) return best(inExtraTurn(request, speak));
  const opens = isFixed && before.every((earlier) => earlier.request.sink === request.sink);
  return (opens ? forFirstTurn(job, board, members, best) : undefined) ?? best(inHistory(request, speak));
}

/** Whether the condition is that a counter or a flag still has its first value, or that there is one message. */
function holdsAtFirst({ test, holds }: Condition): boolean {
  const [subject] = test ? descendants(test, ts.isIdentifier) : [];
  const start =
    subject && (declarationOf(subject) as Partial<ts.VariableDeclaration> | undefined)?.initializer?.getText();
  const asked = test
    ?.getText()
    .replace(subject?.text ?? "", "x")
    .replace(/!==?|>/, "!=")
    .replace(/===?/, "==");
  const forms = holds
    ? [`x == ${start}`, "x.length == 1", start === "true" ? "x" : start === "false" && "!x"]
    : [`x != ${start}`, start === "false" && "x"];
  return /^(true|false|[01]|\[[^]*)$/.test(start ?? "") && forms.includes(asked ?? "");
}

/** One sentence that holds on all turns, for a conversation that is forced on its first. */
function forFirstTurn(
  job: Job,
  board: Board,
  members: readonly Job[],
  best: (options: Option[]) => Edit[] | undefined,
): Edit[] | undefined {
  const [forcing, ...more] = job.request.forcings;
  const isFirstTurn = forcing?.value.when.every(holdsAtFirst);
  if (!forcing || more.length > 0 || !isFirstTurn) return undefined;
  const hasForcing = (user: Job): boolean =>
    user.request.forcings.some(({ value }) => value.node === forcing.value.node);
  const follows = (user: Job): boolean => hasForcing(user) || board.conversationOf(user).before.some(hasForcing);
  const speak: Speaker = (place, shared) => {
    const named = nameAt(job.request, forcing, place);
    const isOwn = !board.dissenter(shared, `first turn ${forcing.value.node.pos}`, follows);
    return named && isOwn
      ? [sentenceOf({ ...named, condition: undefined }, "Start on each request by calling")]
      : undefined;
  };
  const edits = members.map(({ request }) => best(inSystem(request, speak, board)));
  return edits.every((it) => it !== undefined) ? edits.flat() : undefined;
}
