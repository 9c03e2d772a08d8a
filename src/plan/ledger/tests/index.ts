/** Tests, mocks and snapshots of migrated code follow it. */
import { basename, dirname, join } from "node:path";
import { filesOf } from "../../../requests/program.js";
import type { Addition } from "../../ids/add-row.js";
import type { Book } from "../book.js";
import { mentioningFiles, type Mention } from "../mentions.js";
import { filesReaching } from "../reach.js";
import { goalFor } from "../readers.js";
import { reportConstants } from "./constants.js";
import { COST, repricedIn, reportCosts, type Repriced } from "./costs.js";
import { repairFragments, VERSIONED } from "./fragments.js";
import { expectNew, repairIds, verdictOn } from "./ids.js";
import { additionsIn, repairLists } from "./lists.js";
import { reportMissingCalls } from "./missing-calls.js";
import { checksToolName, repairMockedCalls } from "./mocked-calls.js";
import { repairReplies } from "./replies.js";
import { repairSettings } from "./settings.js";
import { repairSnapshots } from "./snapshots.js";
import { TestFile } from "./subjects.js";

const SETTING = /tool_?choice|temperature|top_?[pk]|max_?(?:output)?tokens|thinking|system|content/i;

export function repairTests(book: Book): void {
  const { board } = book;
  const { project } = board;
  const mentionsByFile = new Map(mentioningFiles(project).map(({ path, mentions }) => [path, mentions]));
  const snapshots = new Set(project.workspace.others.filter((path) => path.endsWith(".snap")));
  const additions = additionsIn(book);
  const repriced = repricedIn(book);
  const hasGuards = board.jobs.some(checksToolName);
  for (const path of affectedTests(book, additions, repriced)) {
    const mentions = mentionsByFile.get(path) ?? [];
    const snapshot = join(dirname(path), "__snapshots__", `${basename(path)}.snap`);
    const text = project.workspace.raw(path);
    const mayCount = additions.length > 0 && /length|\.size/i.test(text) && /model|pric/i.test(text);
    const mayCost = repriced.length > 0 && COST.test(text);
    const namesModel = mentions.length > 0 || VERSIONED.test(text);
    const hasWork = hasGuards || namesModel || snapshots.has(snapshot) || mayCount || mayCost || SETTING.test(text);
    const source = hasWork ? project.source(path) : undefined;
    if (!source) continue;
    const file = new TestFile(board, source);
    repairIds(book, source, repairLists(book, source, mentions, additions));
    repairFragments(book, source, mentions);
    reportCosts(book, source, repriced);
    repairSettings(book, file);
    repairReplies(book, file);
    reportMissingCalls(book, file);
    repairMockedCalls(book, file);
    reportConstants(book, source);
    if (source.text.includes("InlineSnapshot")) repairSnapshots(book, file, path, source.text);
    if (!snapshots.has(snapshot)) continue;
    repairSnapshots(book, file, snapshot, project.workspace.text(snapshot) ?? "");
    repairSnapshotIds(book, path, mentions, mentionsByFile.get(snapshot) ?? []);
  }
}

/** The tests that reach an id which moved or a request which changed. */
function affectedTests(
  { board: { jobs, project }, moves, readers }: Book,
  additions: readonly Addition[],
  repriced: readonly Repriced[],
): string[] {
  const changed = [...jobs.filter(({ edits }) => edits.length > 0), ...[...readers.values()].flat()];
  const files = new Set([
    ...additions.map(({ row }) => row.node.getSourceFile().fileName),
    ...repriced.map(({ path }) => path),
    ...changed.flatMap(({ request }) => filesOf(request)),
    ...[...moves.keys()].map(({ path }) => path).filter((path) => project.workspace.isSource(path)),
  ]);
  const reaching = new Set([...files].flatMap((path) => [...filesReaching(project, path).keys()]));
  return [...reaching].filter((path) => project.isTest(path));
}

/** An id that the test does not supply comes from the code. */
function repairSnapshotIds(book: Book, test: string, own: readonly Mention[], recorded: readonly Mention[]): void {
  const isKept = (mention: Mention): boolean => !book.moves.has(mention) && !book.survey.isEdited(test, mention.offset);
  for (const mention of recorded) {
    const { model } = mention;
    if (!model || !goalFor(book.board, mention) || own.some((it) => it.model === model && isKept(it))) continue;
    if (own.some((it) => it.model === model) || verdictOn(book, test, model) === "moved") expectNew(book, mention);
  }
}
