/** Whether a default may move: every request that may read it must suit the new model. */
import { goalOf } from "../../claude/goal.js";
import type { Model, ThinkingType } from "../../claude/models.js";
import { unknownIdMessage } from "../../claude/model-names.js";
import { thinkingType } from "../../dialects/common/thinking-values.js";
import { SAMPLING_FIELDS } from "../../dialects/dialect.js";
import type { Hold } from "../../dialects/hold.js";
import { THINKING_ROOM } from "../../dialects/intent.js";
import { lineBefore } from "../../files/mentions.js";
import { isOpaque, type Value } from "../../flow/values.js";
import { quoted } from "../../model/names.js";
import { remember } from "../../model/remember.js";
import { needsProfile, newIdFor } from "../../requests/ids/new-id.js";
import type { ts } from "../../syntax/compiler.js";
import { sourceOf } from "../../syntax/source.js";
import type { Board } from "../board.js";
import type { Job } from "../job.js";
import type { Book, Repair } from "./book.js";
import { repliesAfter } from "./default-replies.js";
import { wantedBy } from "./defaults.js";
import type { Mention } from "./mentions.js";

/** In SQL and in a Prisma schema. */
const COLUMN_DEFAULT = /\bDEFAULT\s+\W+$|@default\("$/;
const BEDROCK_ARN = /\barn:[^\s]*:bedrock:/;

/** Where an old id should go. Undefined for one that may stay. */
export function goalFor({ options }: Board, { model }: Mention): Model | undefined {
  const goal = model && !options.keepModel ? goalOf(model, options) : undefined;
  return goal === model ? undefined : goal;
}

function rejectsThinking({ thinking }: Model, value: Value): boolean {
  const type = thinkingType(value);
  return type !== undefined && !thinking.includes(type as ThinkingType);
}

export function suits(job: Job, goal: Model, options: Board["options"]): boolean {
  const { aim, status, request } = job;
  if (request.platform === "foundry") return false;
  if (aim) return aim.runtime && aim.suits.some((model) => model === goal || !model.forcing);
  // A framework's provider can drop or mend such settings, and its dialect found nothing to do for the new models.
  const wasJudged = request.dialect.framework && request.id === undefined && goalOf(undefined, options);
  if (wasJudged) return status === "idle";
  const sendsRejected = request.forcings.length > 0 || SAMPLING_FIELDS.some((field) => request.sent(field).length > 0);
  const thinksOtherwise = request.sent("thinking").some((it) => rejectsThinking(goal, it));
  return status === "idle" && !sendsRejected && !thinksOtherwise && !request.prefill;
}

/** The requests that take their model from anywhere: those of the file's own package, if it has requests. */
export function openReaders({ jobs, project }: Board, path: string): Job[] {
  const packageOf = (file: string): string | undefined => project.packages.manifestsAbove(file)[0]?.path;
  const fileOf = ({ request }: Job): string => sourceOf(request.outermostCall).path;
  const program = jobs.filter((job) => !project.isTest(fileOf(job)));
  const own = program.filter((job) => packageOf(fileOf(job)) === packageOf(path));
  const open = (own.length > 0 ? own : program).filter(({ request }) => wantedBy(request).isOpen);
  // A picker's entry that stays keeps its settings; the entry beside it that gains a successor speaks for the call.
  const gaining = new Set(open.flatMap(({ intent, request }) => (intent?.addedId ? request.sink.call : [])));
  // So does the request for Claude, where the same call also serves other providers.
  const forClaude = new Set(
    open.filter((job) => !job.request.isOtherProviders).map(({ request }) => request.sink.call),
  );
  // And, beside a default that stays, the same path's request for the newer models.
  const isForNewer = ({ request, intent }: Job): boolean => intent !== undefined || request.model?.forcing !== true;
  const newer = new Map<ts.Node, Job[]>();
  for (const job of open.filter(isForNewer)) remember(newer, job.request.outermostCall, () => []).push(job);
  const isSpokenFor = (job: Job): boolean => {
    const { isFromMenu, sink, outermostCall } = job.request;
    if (job.request.isOtherProviders) return forClaude.has(sink.call);
    if (isFromMenu && gaining.has(sink.call)) return true;
    const isSibling = (other: Job): boolean => other.request.sink === sink && !other.request.isOtherProviders;
    return !isForNewer(job) && (newer.get(outermostCall) ?? []).some(isSibling);
  };
  return open.filter((job) => job.status !== "idle" || !isSpokenFor(job));
}

/** The Body proof for an id that is not written at the request: what is stored with it cannot be seen either. */
export function hidesSettings({ request }: Job, goal: Model): boolean {
  const isSpread = (value: Value): boolean => isOpaque(value) && value.slots.length === 0;
  if (!goal.sampling && SAMPLING_FIELDS.some((field) => request.sent(field).some(isSpread))) return true;
  return (!goal.forcing && request.hidden("choice") !== undefined) || request.hidden("thinking") !== undefined;
}

export function whyItStays(board: Board, id: string, { at, reason, step }: Hold): string {
  return `${id} stays because of ${board.fileOf(at)}. ${reason} ${step}`;
}

/** Moves a default, or says why it stays. `repairFor` gives the edits, or the reason that there are none. */
export function moveDefault(
  book: Book,
  mention: Mention,
  goal: Model,
  readers: readonly Job[],
  repairFor?: (to: string) => Repair | string,
): void {
  const { board } = book;
  const sink = readers[0]?.request.sink;
  const to = newIdFor(mention.id, goal, board.options, sink);
  const unproven = board.options.unsafe ? undefined : readers.find((job) => hidesSettings(job, goal));
  const unsuited = readers.filter(
    (job) => !suits(job, goal, board.options) && (job !== unproven || job.status !== "idle"),
  );
  const blocker =
    unsuited.find(({ status }) => status === "held") ??
    unsuited.find(({ status }) => status !== "ignored") ??
    unsuited[0];
  if (blocker) {
    const request = `the request in ${board.fileOf(blocker.request.outermostCall)}`;
    const isWaiting = blocker.status === "held" || blocker.status === "ignored";
    return isWaiting
      ? book.leave(mention, "hint", `${mention.id} stays as long as ${request}, which may read it, is not migrated.`)
      : book.leave(mention, "review", `${mention.id} may reach ${request}. Make that suit ${to}, then move this id.`);
  }
  if (unproven) {
    const why = `${mention.id} may reach the request in ${board.fileOf(unproven.request.outermostCall)}, which gets settings at run time.`;
    const step = `Check that they have no sampling parameter, forced tool or disabled thinking, then change this id to ${to}.`;
    return book.leave(mention, "review", `${why} ${step}`);
  }
  if (needsProfile(to, sink)) {
    const step = "Run with --bedrock-profile to name the region that may process the data.";
    return book.leave(mention, "review", `${mention.id} has no prefix that ${goal.id} is offered under. ${step}`);
  }
  const repair = repairFor?.(to);
  if (typeof repair === "string") return book.leave(mention, "review", repair);
  const move = { from: mention.id, to, model: mention.model ?? goal, goal };
  const replies = repliesAfter(move, readers, board);
  if (replies.holds[0]) return book.leave(mention, "review", whyItStays(board, mention.id, replies.holds[0]));
  if (replies.edits.length > 0 && !book.allows(replies)) {
    const step = `Run again with its readers' files among the paths, to move it to ${to} and mend them.`;
    return book.leave(
      mention,
      "review",
      `${mention.id} stays, as code that reads its replies must change too. ${step}`,
    );
  }
  if (!book.move(mention, to, `Moved this default from ${mention.id} to ${to}.`, repair)) {
    return book.leave(mention, "review", `The requests that read this suit ${to}. Change ${mention.id} to it.`);
  }
  book.apply(replies);
  book.inUse.add(goal);
  book.readers.set(mention, readers);
}

export function askForRoom(goal: Model, key: string, limit: number): string {
  return `${goal.id} thinks, which counts against ${quoted(key)}, and ${limit} can cut replies off. Add about ${THINKING_ROOM} to it, and run again.`;
}

export function reportUnknown(book: Book, mention: Mention): void {
  book.leave(mention, "review", unknownIdMessage(mention.id));
}

export function reportUnreached(book: Book, mention: Mention, goal: Model): void {
  const to = newIdFor(mention.id, goal, book.board.options);
  const before = lineBefore(book.board.project.workspace.text(mention.path) ?? "", mention.offset);
  book.leave(mention, "review", whyUnreached(mention.id, to, before));
}

function whyUnreached(id: string, to: string, before: string): string {
  if (COLUMN_DEFAULT.test(before))
    return `This column defaults to ${id}. Move the default, and the rows that hold it, to ${to} with a migration.`;
  if (BEDROCK_ARN.test(before))
    return `This ARN names ${id}. Where it grants access, add those of the new model and of its inference profile, or the moved requests are denied.`;
  return `No request that was found takes ${id} from here. If it is sent, move it to ${to} with the settings that go with it; if it records the past, add a tool-migrate-ignore comment.`;
}
