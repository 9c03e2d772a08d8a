/** The second net: it goes by the text of the project, so its blind spots are not those of the analysis. */
import { findModel } from "../../claude/models.js";
import type { Note } from "../../dialects/note.js";
import { remember } from "../../model/remember.js";
import type { Survey } from "../../requests/survey.js";
import type { ts } from "../../syntax/compiler.js";
import { sourceOf } from "../../syntax/source.js";
import type { Board } from "../board.js";
import type { Edits } from "../changes.js";
import type { Job } from "../job.js";
import { accountForAssembled } from "./assembled.js";
import { Book } from "./book.js";
import { accountForCode } from "./code-ids.js";
import { updateComments } from "./comments.js";
import { accountForStored } from "./config-ids.js";
import { storedIds } from "./defaults.js";
import { accountForMarkup } from "./markup.js";
import { mentioningFiles, type Mention, type MentioningFile } from "./mentions.js";
import { accountForSettings } from "./settings.js";
import { repairTests } from "./tests/index.js";

/** What the ledger adds to a plan. */
export interface Leftovers {
  edits: Edits;
  notes: Note[];
  figures: Job["figures"];
}

/** Accounts for each hit. Where it gives an active job a hold, the plan is drafted again and it is asked anew. */
export function ledger(board: Board, survey: Survey): Leftovers {
  const book = new Book(board, survey);
  accountForSettings(book);
  const isSettled = board.jobs.every(({ status, holds }) => status === "held" || holds.length === 0);
  if (isSettled) {
    accountForIds(book);
    accountForAssembled(book);
    repairTests(book);
    book.close();
  }
  return { edits: { code: book.code, text: book.text }, notes: book.notes, figures: book.figures };
}

function accountForIds(book: Book): void {
  const { project } = book.board;
  const files = mentioningFiles(project);
  const open = new Set(withoutRequests(book, files));
  for (const stored of storedIds(project)) if (open.has(stored.mention)) accountForStored(book, stored);
  for (const file of files) {
    if (project.isTest(file.path)) continue;
    for (const mention of file.mentions.filter((it) => open.has(it))) {
      if (file.format === "markup") accountForMarkup(book, file, mention);
      else if (!file.format) accountForCode(book, file, mention);
    }
  }
  for (const file of files) {
    for (const move of file.mentions.flatMap((it) => book.moves.get(it) ?? [])) updateComments(book, file, move);
  }
}

/** Books the ids that the requests' own edits and findings account for, and returns the rest. */
function withoutRequests(book: Book, files: readonly MentioningFile[]): Mention[] {
  const idsByFile = new Map<string, Map<ts.Node, Job[]>>();
  for (const job of book.board.jobs) {
    const model = findModel(job.testedId ?? "");
    if (model) book.inUse.add(model);
    const node = job.request.idValue?.node;
    if (!node) continue;
    const ids = remember(idsByFile, sourceOf(node).path, () => new Map<ts.Node, Job[]>());
    remember(ids, node, () => []).push(job);
  }
  return files.flatMap(({ path, mentions }) => {
    const ids = [...(idsByFile.get(path) ?? [])].map(([node, jobs]) => ({
      start: node.getStart(),
      end: node.end,
      jobs,
    }));
    return mentions.filter((mention) => {
      const jobs = ids.find(({ start, end }) => start <= mention.offset && mention.offset < end)?.jobs ?? [];
      return !isAccountedFor(book, mention, jobs);
    });
  });
}

function isAccountedFor(book: Book, mention: Mention, jobs: readonly Job[]): boolean {
  if (book.survey.isEdited(mention.path, mention.offset)) {
    const to = jobs.find(({ aim }) => aim?.newId !== undefined)?.aim?.newId;
    if (to !== undefined) book.moves.set(mention, { mention, to });
    return true;
  }
  const isReported = ({ status, notes, request }: Job): boolean =>
    status === "held" ||
    status === "ignored" ||
    notes.some((it) => it.status === "review" && it.at === request.idValue?.node);
  if (!jobs.some(isReported)) return false;
  book.staying.add(mention);
  return true;
}
