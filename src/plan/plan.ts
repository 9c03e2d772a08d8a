/** files → requests → rules → plan → edits: one run, once the compiler is loaded. */
import { formatChanges } from "../edits/format/index.js";
import type { Workspace } from "../files/workspace.js";
import { remember } from "../model/remember.js";
import type { Effect, Figure, FileChange, Options, Result } from "../model/result.js";
import { uniqueBy } from "../model/unique.js";
import { findSinks } from "../requests/find.js";
import type { Survey } from "../requests/survey.js";
import { RULES } from "../rules/index.js";
import { spotOf } from "../syntax/place.js";
import { Project } from "../syntax/project.js";
import { Board } from "./board.js";
import { finalChanges } from "./changes.js";
import { draftAll } from "./draft.js";
import { editedBy } from "./edited.js";
import { collectEntries } from "./entries.js";
import { distinct, stateOf, toFindings } from "./findings.js";
import { unfollowedChoices } from "./forcing/unfollowed.js";
import { priceChanges } from "./ids/price-changes.js";
import type { Job } from "./job.js";
import { jobsOf, movesRequests } from "./jobs.js";
import { ledger, type Leftovers } from "./ledger/index.js";
import { leftMarkers } from "./ledger/markers.js";
import { Locator } from "./locator.js";
import { markerEdits } from "./markers.js";
import { typedStrayReads } from "./replies/stray-reads.js";
import { skippedFileNotes } from "./skipped-files.js";
import { checkedChanges } from "./well-formed.js";

export async function plan(
  workspace: Workspace,
  candidates: readonly string[],
  options: Options,
): Promise<Omit<Result, "skipped" | "filesScanned">> {
  const project = new Project(workspace);

  const sinks = findSinks(project, candidates);
  const jobs = sinks.flatMap((sink, index) => {
    options.onProgress?.("Following requests", index, sinks.length);
    return jobsOf(sink, options);
  });
  const board = new Board(project, options, jobs, !movesRequests(options));

  const { planned, survey, leftovers } = settle(board, candidates);

  options.onProgress?.("Running checks", 0, 1);
  const entries = collectEntries(board, [
    ...unfollowedChoices(board, candidates),
    ...typedStrayReads(board, candidates),
    ...leftovers.notes,
    ...RULES.flatMap(({ check }) => check?.(survey) ?? []),
    ...skippedFileNotes(board, candidates),
  ]);
  entries.push(...leftMarkers(board, entries, candidates));
  const code = [...leftovers.edits.code, ...markerEdits(board, entries, candidates)];
  const changes = await formatChanges(project, finalChanges(board, planned, { ...leftovers.edits, code }));
  for (const [path, reason] of project.failures) workspace.skip(path, reason);
  return {
    ...toFindings(board, entries),
    changes,
    effects: effectsOf(distinct(jobs)),
    nextSteps: uniqueBy(
      jobs.flatMap(({ nextSteps }) => nextSteps),
      (step) => JSON.stringify(step),
    ),
    figures: figuresOf(board, leftovers),
    prices: priceChanges(jobs),
  };
}

/** Drafts the plan until neither its own check nor the ledger holds another request. */
function settle(
  board: Board,
  candidates: readonly string[],
): { planned: FileChange[]; survey: Survey; leftovers: Leftovers } {
  for (;;) {
    draftAll(board);
    const planned = checkedChanges(board);
    if (!planned) continue;
    const survey = surveyOf(board, candidates, planned);
    const leftovers = ledger(board, survey);
    const stopped = board.jobs.filter(({ status, holds }) => status !== "held" && holds.length > 0);
    if (stopped.length === 0) return { planned, survey, leftovers };
    for (const job of stopped) job.status = "held";
  }
}

function figuresOf({ jobs, project }: Board, leftovers: Leftovers): Figure[] {
  const locator = new Locator(project.workspace);
  const figures = [...jobs, leftovers].flatMap((writer) =>
    writer.figures.map(({ at, ...figure }) => ({ ...locator.locate(spotOf(at)), ...figure })),
  );
  return uniqueBy(figures, (figure) => JSON.stringify(figure));
}

function surveyOf(
  { project, options, jobs }: Board,
  candidates: readonly string[],
  changes: readonly FileChange[],
): Survey {
  return {
    project,
    options,
    candidates,
    outcomes: jobs.map((job) => ({
      request: job.request,
      state: stateOf(job),
      id: job.finalId,
      unforced: job.aim?.unforce ?? false,
      hasFormat: job.hasFormat,
    })),
    isEdited: editedBy(jobs, changes),
  };
}

function effectsOf(jobs: readonly Job[]): Effect[] {
  const effects = new Map<string, Effect>();
  for (const job of jobs) {
    for (const message of new Set(job.effects)) remember(effects, message, () => ({ message, requests: 0 })).requests++;
  }
  return [...effects.values()];
}
